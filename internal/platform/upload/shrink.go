package upload

import (
	"image"
	"image/draw"
)

// shrink copies a picture so that neither side is longer than limit. Each new
// pixel is the mean of the area that it covers. It holds one row at a time,
// where the scalers of x/image would take 400 MB for a large photograph.
func shrink(picture image.Image, limit int) *image.RGBA {
	bounds := picture.Bounds()
	from := bounds.Size()
	to := fit(from, limit)
	small := image.NewRGBA(image.Rectangle{Max: to})
	if to == from {
		draw.Draw(small, small.Rect, picture, bounds.Min, draw.Src)
		return small
	}
	row := image.NewRGBA(image.Rect(0, 0, from.X, 1))
	sums := make([]int64, small.Stride)
	area := int64(from.X) * int64(from.Y)
	for y := range to.Y {
		clear(sums)
		for line := y * from.Y / to.Y; line*to.Y < (y+1)*from.Y; line++ {
			draw.Draw(row, row.Rect, picture, bounds.Min.Add(image.Pt(0, line)), draw.Src)
			addRow(sums, row.Pix, overlap(line, y, from.Y, to.Y))
		}
		for i, sum := range sums {
			small.Pix[y*small.Stride+i] = uint8((sum + area/2) / area)
		}
	}
	return small
}

func fit(size image.Point, limit int) image.Point {
	longest := max(size.X, size.Y)
	if longest <= limit {
		return size
	}
	scale := func(side int) int { return max((side*limit+longest/2)/longest, 1) }
	return image.Pt(scale(size.X), scale(size.Y))
}

func addRow(sums []int64, row []uint8, rowWeight int64) {
	from, to := len(row)/4, len(sums)/4
	for x := range to {
		sum := (*[4]int64)(sums[4*x:])
		for column := x * from / to; column*to < (x+1)*from; column++ {
			weight := rowWeight * overlap(column, x, from, to)
			for channel, value := range (*[4]uint8)(row[4*column:]) {
				sum[channel] += weight * int64(value)
			}
		}
	}
}

// overlap measures what an old pixel shares with a new one, on an axis that is
// from × to units long.
func overlap(oldPixel, newPixel, from, to int) int64 {
	return int64(min((oldPixel+1)*to, (newPixel+1)*from) - max(oldPixel*to, newPixel*from))
}

package sketch

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Path is SVG path data with absolute commands only: M, L, H, V, Q, C, Z, and
// A for half of an ellipse. Paths are written in the source, so a wrong one
// panics. Adding two makes one shape of both.
type Path string

// Oval is an ellipse around a centre.
func Oval(x, y, across, down float64) Path {
	return Path(fmt.Sprintf("M%.4g %.4gA%.4g %.4g 0 0 1 %.4g %.4[2]gA%.4[3]g %.4[4]g 0 0 1 %.4[1]g %.4[2]gZ",
		x-across, y, across, down, x+across))
}

// Disc is a circle around a centre.
func Disc(x, y, radius float64) Path { return Oval(x, y, radius, radius) }

// Box is a rectangle from its top left, with corners rounded by radius.
func Box(x, y, width, height, radius float64) Path {
	right, bottom, r := x+width, y+height, radius
	if r == 0 {
		return Path(fmt.Sprintf("M%.4g %.4gH%.4gV%.4gH%.4[1]gZ", x, y, right, bottom))
	}
	return Path(fmt.Sprintf("M%.4[5]g %.4[2]gH%.4[6]gQ%.4[3]g %.4[2]g %.4[3]g %.4[7]gV%.4[8]g"+
		"Q%.4[3]g %.4[4]g %.4[6]g %.4[4]gH%.4[5]gQ%.4[1]g %.4[4]g %.4[1]g %.4[8]gV%.4[7]gQ%.4[1]g %.4[2]g %.4[5]g %.4[2]gZ",
		x, y, right, bottom, x+r, right-r, y+r, bottom-r))
}

// Star has that many points, the first straight up.
func Star(x, y, outer, inner float64, points int) Path {
	var path []byte
	for i := range 2 * points {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(points))
		radius := [2]float64{outer, inner}[i%2]
		path = fmt.Appendf(path, "L%.1f %.1f", x+radius*sin, y-radius*cos)
	}
	return "M" + Path(path[1:]) + "Z"
}

// Mirrored closes the right half of an outline, drawn with M, L, Q and C, by
// its reflection in x = 0.
func Mirrored(half Path) Path {
	commands := half.commands()
	path := []byte(half)
	write := func(points ...point) {
		for _, p := range points {
			path = fmt.Appendf(path, " %.4g %.4g", 0-p.x, p.y)
		}
	}
	path = append(path, 'L')
	write(commands[len(commands)-1].end())
	for i := len(commands) - 1; i > 0; i-- {
		controls := commands[i].points()
		controls = controls[:len(controls)-1]
		slices.Reverse(controls)
		path = append(path, commands[i].letter)
		write(append(controls, commands[i-1].end())...)
	}
	return Path(path) + "Z"
}

type point struct{ x, y float64 }

func (p point) toward(q point, share float64) point {
	return point{p.x + (q.x-p.x)*share, p.y + (q.y-p.y)*share}
}

type command struct {
	letter  byte
	numbers []float64
}

func (c command) points() (points []point) {
	for i := 0; i < len(c.numbers); i += 2 {
		points = append(points, point{c.numbers[i], c.numbers[i+1]})
	}
	return points
}

func (c command) end() point {
	return point{c.numbers[len(c.numbers)-2], c.numbers[len(c.numbers)-1]}
}

var operands = map[byte]int{'M': 2, 'L': 2, 'H': 1, 'V': 1, 'Q': 4, 'C': 6, 'A': 7, 'Z': 0}

func (p Path) commands() (commands []command) {
	for rest := string(p); rest != ""; {
		end := 1 + strings.IndexAny(rest[1:]+"Z", "MLHVQCAZ")
		c := command{letter: rest[0]}
		for field := range strings.FieldsSeq(rest[1:end]) {
			number, err := strconv.ParseFloat(field, 64)
			if err != nil {
				panic(fmt.Sprintf("sketch: %v in %q", err, p))
			}
			c.numbers = append(c.numbers, number)
		}
		if want, known := operands[c.letter]; !known || len(c.numbers) != want {
			panic(fmt.Sprintf("sketch: %q in %q", rest[:end], p))
		}
		commands, rest = append(commands, c), rest[end:]
	}
	return commands
}

// flatten turns a path into runs of straight lines, in pixels.
func (p Path) flatten(place matrix) (runs [][]point) {
	var start, at point
	lineTo := func(to point) {
		at = to
		runs[len(runs)-1] = append(runs[len(runs)-1], place.apply(to))
	}
	// curve keeps within about a tenth of a pixel of a bend of that size.
	curve := func(size float64, along func(t float64) point) {
		steps := math.Ceil(math.Sqrt(size*place.scale())*1.5) + 1
		for i := 1.0; i <= steps; i++ {
			lineTo(along(i / steps))
		}
	}
	for _, c := range p.commands() {
		switch from := at; c.letter {
		case 'M':
			start, runs = c.end(), append(runs, nil)
			lineTo(start)
		case 'L':
			lineTo(c.end())
		case 'H':
			lineTo(point{c.numbers[0], at.y})
		case 'V':
			lineTo(point{at.x, c.numbers[0]})
		case 'Z':
			lineTo(start)
		case 'A':
			rx, ry, centre := c.numbers[0], c.numbers[1], from.toward(c.end(), 0.5)
			first, turn := math.Atan2((from.y-centre.y)/ry, (from.x-centre.x)/rx), (2*c.numbers[4]-1)*math.Pi
			curve(3*max(rx, ry), func(t float64) point {
				sin, cos := math.Sincos(first + turn*t)
				return point{centre.x + rx*cos, centre.y + ry*sin}
			})
		default:
			controls := append([]point{from}, c.points()...)
			reach := math.Hypot(controls[1].x-from.x, controls[1].y-from.y) + math.Hypot(c.end().x-from.x, c.end().y-from.y)
			curve(reach, func(t float64) point { return bezier(controls, t) })
		}
	}
	return runs
}

func bezier(controls []point, t float64) point {
	var between [4]point
	for n := copy(between[:], controls); n > 1; n-- {
		for i := range n - 1 {
			between[i] = between[i].toward(between[i+1], t)
		}
	}
	return between[0]
}

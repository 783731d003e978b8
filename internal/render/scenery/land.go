package scenery

import "fmt"

func (p *pen) sky(top, horizon paint) {
	// The id spells the colours, so that scenes can share one document.
	id := "sky" + top[1:] + horizon[1:]
	p.write(`<linearGradient id="%s" x2="0" y2=".75"><stop stop-color="%s"/><stop offset="1" stop-color="%s"/></linearGradient>`,
		id, top, horizon)
	p.rect(0, 0, Size, Size, "url(#"+id+")")
}

func (p *pen) day() { p.sky("#4db4ee", "#d3f3fb") }

func (p *pen) night(horizon paint) {
	p.sky("#14184a", horizon)
	for i := range 26 {
		p.disc(float64((i*i*13+i*71+9)%Size), float64((i*37+6)%104), 0.7+0.35*float64(i%3), cream)
	}
}

// sun is any round light with a halo, the full moon included.
func (p *pen) sun(x, y, radius float64, fill paint) {
	p.faint(0.2, func(p *pen) { p.disc(x, y, radius*1.8, fill) })
	p.faint(0.25, func(p *pen) { p.disc(x, y, radius*1.35, fill) })
	p.disc(x, y, radius, fill)
}

// hills fill the scene below a line that rolls about y. A negative rise starts
// with a valley.
func (p *pen) hills(y, rise float64, fill paint) {
	p.shape(fmt.Sprintf("M-20 %.4gq55 %.4g 110 0t130 0V200H-20z", y, -2*rise), fill)
}

func (p *pen) ground(y float64, fill paint) { p.rect(0, y, Size, Size-y, fill) }

func (p *pen) water(y int, fill paint) {
	p.ground(float64(y), fill)
	p.faint(0.45, func(p *pen) {
		for i := 0; y+8+i*5 < Size; i++ {
			p.stroke(fmt.Sprintf("M%d %dq4 3 8 0q4 3 8 0", (i*77+12)%186, y+8+i*5), 1.4, white)
		}
	})
}

func (p *pen) paving(y int, fill, pattern paint) {
	p.ground(float64(y), fill)
	for ; y < Size; y += 11 {
		p.stroke(fmt.Sprintf("M-10 %dq14-8 28 0t28 0 28 0 28 0 28 0 28 0 28 0 28 0", y+8), 3.5, pattern)
	}
}

// bunting hangs flags on a string that sags across the scene.
func (p *pen) bunting(left, right float64) {
	const sag, flags = 36, 10
	p.stroke(fmt.Sprintf("M0 %.4gQ100 %.4g 200 %.4g", left, (left+right)/2+sag, right), 1, cream)
	for i := range flags {
		along := (float64(i) + 0.5) / flags
		y := left + (right-left)*along + 2*sag*along*(1-along)
		p.shape(fmt.Sprintf("M%.4g %.4gh13v17l-6.5-6-6.5 6z", along*Size-6.5, y), festive(i+int(left)))
	}
}

// Package qr draws QR codes.
package qr

import (
	"fmt"

	"github.com/yeqown/go-qrcode/v2"

	"github.com/placar/placar/internal/web/request"
)

// quietZone is the blank margin that a scanner needs, in modules.
const quietZone = 4

// Send answers with the code of an address.
func Send(v *request.Visit, address string) error {
	code, err := qrcode.NewWith(address, qrcode.WithEncodingMode(qrcode.EncModeByte))
	if err != nil {
		return err
	}
	var picture svgCode
	if err := code.Save(&picture); err != nil {
		return err
	}
	v.Writer.Header().Set("Cache-Control", "private, no-store")
	return v.Send("image/svg+xml", picture)
}

// An svgCode is a qrcode.Writer that draws in memory.
type svgCode []byte

func (c *svgCode) Write(matrix qrcode.Matrix) error {
	*c = fmt.Appendf(*c, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[1]d" shape-rendering="crispEdges">`+
		`<rect width="%[1]d" height="%[1]d" fill="#fff"/><path d="`, matrix.Width()+2*quietZone)
	matrix.Iterate(qrcode.IterDirection_ROW, func(x, y int, module qrcode.QRValue) {
		if module.IsSet() {
			*c = fmt.Appendf(*c, "M%d %dh1v1h-1z", x+quietZone, y+quietZone)
		}
	})
	*c = append(*c, `"/></svg>`...)
	return nil
}

func (*svgCode) Close() error { return nil }

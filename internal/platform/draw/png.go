package draw

import (
	"bytes"
	"image/png"
)

// PNG encodes the canvas.
func (c *Canvas) PNG() ([]byte, error) {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &c.encoding}
	err := encoder.Encode(&file, &c.image)
	return file.Bytes(), err
}

// An encoderMemory keeps the encoder's buffers, over a megabyte, for the canvas's next picture.
type encoderMemory struct{ buffer *png.EncoderBuffer }

func (m *encoderMemory) Get() *png.EncoderBuffer       { return m.buffer }
func (m *encoderMemory) Put(buffer *png.EncoderBuffer) { m.buffer = buffer }

package draw

import (
	"bytes"
	"image"
	"image/png"
)

// PNG encodes the canvas.
func (c *Canvas) PNG() ([]byte, error) { return encodePNG(&c.image, &c.encoding) }

// PNG encodes a picture that was not drawn on a Canvas.
func PNG(picture image.Image) ([]byte, error) { return encodePNG(picture, nil) }

func encodePNG(picture image.Image, buffers png.EncoderBufferPool) ([]byte, error) {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: buffers}
	err := encoder.Encode(&file, picture)
	return file.Bytes(), err
}

// An encoderMemory keeps the encoder's buffers, over a megabyte, for the canvas's next picture.
type encoderMemory struct{ buffer *png.EncoderBuffer }

func (m *encoderMemory) Get() *png.EncoderBuffer       { return m.buffer }
func (m *encoderMemory) Put(buffer *png.EncoderBuffer) { m.buffer = buffer }

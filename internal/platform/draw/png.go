package draw

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"

	"github.com/klauspost/compress/zlib"
)

// PNG encodes the canvas. Flat colour and text compress well unfiltered, and in
// a fraction of the time that image/png spends trying five filters on each row.
func (c *Canvas) PNG() ([]byte, error) {
	const bitsPerChannel, trueColor = 8, 2
	rows, err := c.compressRows()
	if err != nil {
		return nil, err
	}
	header := binary.BigEndian.AppendUint32(nil, uint32(c.bounds.Dx()))
	header = binary.BigEndian.AppendUint32(header, uint32(c.bounds.Dy()))
	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", append(header, bitsPerChannel, trueColor, 0, 0, 0))
	return appendChunk(appendChunk(file, "IDAT", rows), "IEND", nil), nil
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

func (c *Canvas) compressRows() (compressed []byte, err error) {
	if c.compressor == nil {
		if c.compressor, err = zlib.NewWriterLevel(nil, zlib.BestSpeed); err != nil {
			return nil, err
		}
	}
	var out bytes.Buffer
	c.compressor.Reset(&out)
	if _, err := c.compressor.Write(c.rows); err != nil {
		return nil, err
	}
	err = c.compressor.Close()
	return out.Bytes(), err
}

package region

import (
	"encoding/binary"
	"io"
	"slices"
	"sync"
)

// A command's two outputs share its pipe. Each chunk is led by four bytes, which
// hold its length and, in the top bit, whether it is of the error stream.
const stderrBit = 1 << 31

type chunkWriter struct {
	mu   *sync.Mutex // keeps a chunk whole
	to   io.Writer
	mark uint32
}

func mergeOutputs(to io.Writer) (stdout, stderr io.Writer) {
	mu := new(sync.Mutex)
	return chunkWriter{mu, to, 0}, chunkWriter{mu, to, stderrBit}
}

func (w chunkWriter) Write(p []byte) (n int, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for chunk := range slices.Chunk(p, maxFrame-4) {
		if _, err := w.to.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(chunk))|w.mark), chunk...)); err != nil {
			return n, err
		}
		n += len(chunk)
	}
	return n, nil
}

// splitOutputs copies until there is an error, and returns it.
func splitOutputs(from io.Reader, stdout, stderr io.Writer) error {
	for {
		var lead uint32
		if err := binary.Read(from, binary.BigEndian, &lead); err != nil {
			return err
		}
		to := stdout
		if lead&stderrBit != 0 {
			to = stderr
		}
		if _, err := io.CopyN(to, from, int64(lead&^stderrBit)); err != nil {
			return err
		}
	}
}

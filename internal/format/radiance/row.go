package radiance

import (
	"bufio"
	"errors"
	"fmt"
)

var errOverrun = errors.New("a run goes past its end")

// readRow fills a row. Each row of a file may be stored in its own way.
func readRow(in *bufio.Reader, row []byte) error {
	start, err := in.Peek(4)
	if err != nil {
		return err
	}
	width, stated := len(row)/4, int(start[2])<<8|int(start[3])
	// The format keeps runs of channels for widths from 8, but some programs use them for any.
	if start[0] != 2 || start[1] != 2 || start[2] >= 128 || width < 8 && stated != width {
		return readPixels(in, row)
	}
	if stated != width {
		return fmt.Errorf("it has %d pixels, and the header says %d", stated, width)
	}
	_, _ = in.Discard(4) // They were peeked at.
	for channel := range 4 {
		if err := readChannel(in, row[channel:], width); err != nil {
			return err
		}
	}
	return nil
}

// readChannel writes every fourth byte.
func readChannel(in *bufio.Reader, out []byte, width int) error {
	for x := 0; x < width; {
		code, err := in.ReadByte()
		if err != nil {
			return err
		}
		count, stored := int(code), int(code)
		if code > 128 {
			count, stored = count-128, 1
		}
		if count == 0 {
			return errors.New("a run is empty")
		}
		if x+count > width {
			return errOverrun
		}
		values, err := in.Peek(stored)
		if err != nil {
			return err
		}
		for i := range count {
			out[4*(x+i)] = values[min(i, stored-1)]
		}
		_, _ = in.Discard(stored)
		x += count
	}
	return nil
}

// readPixels reads a flat row, or one with the old runs: mantissas of 1, 1, 1 repeat the pixel before,
// and several such in a row are the bytes of one count, lowest first.
func readPixels(in *bufio.Reader, row []byte) error {
	for at, shift := 0, 0; at < len(row); {
		peeked, err := in.Peek(4)
		if err != nil {
			return err
		}
		pixel := [4]byte(peeked)
		_, _ = in.Discard(4)
		if [3]byte(pixel[:]) != [3]byte{1, 1, 1} || at == 0 {
			at += copy(row[at:], pixel[:])
			shift = 0
			continue
		}
		count := int(pixel[3]) << shift
		if shift > 16 || 4*count > len(row)-at {
			return errOverrun
		}
		for range count {
			at += copy(row[at:], row[at-4:at])
		}
		shift += 8
	}
	return nil
}

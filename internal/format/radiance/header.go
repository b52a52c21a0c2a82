package radiance

import (
	"bufio"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// maxHeader is in bytes. Radiance's own tools log every command there, which comes to kilobytes.
const maxHeader = 1 << 20

type header struct {
	xyz          bool
	major, minor axis // Rows follow one another along the first, and pixels along the second.
}

// axis is half of the resolution line, such as "-Y 512".
type axis struct {
	vertical, rising bool
	count            int
}

func readHeader(in *bufio.Reader) (h header, err error) {
	start, err := in.Peek(len(Signature))
	if err != nil {
		return h, err
	}
	if string(start) != Signature {
		return h, errors.New("it is not a Radiance picture: it does not start with #?RADIANCE or #?RGBE")
	}
	// The resolution is known by its look, since some programs write no blank line before it, and some several.
	for left := maxHeader; ; {
		line, err := readLine(in, left)
		if err != nil {
			return h, err
		}
		left -= len(line) + 1
		line = strings.TrimSpace(line)
		if format, isFormat := strings.CutPrefix(line, "FORMAT="); isFormat {
			format = strings.TrimSpace(format)
			h.xyz = format == "32-bit_rle_xyze"
			if !h.xyz && format != "32-bit_rle_rgbe" {
				return h, fmt.Errorf("the Radiance file's format is %.40q, which is not a picture's", format)
			}
		}
		if len(line) > 1 && isAxis(line[:2]) {
			return h, h.parseResolution(line)
		}
	}
}

func readLine(in *bufio.Reader, limit int) (string, error) {
	var line []byte
	for len(line) < limit {
		b, err := in.ReadByte()
		if err != nil || b == '\n' {
			return string(line), err
		}
		line = append(line, b)
	}
	return "", fmt.Errorf("the Radiance header has no resolution line in its first %d MiB", maxHeader>>20)
}

func isAxis(word string) bool { return word == "-Y" || word == "+Y" || word == "-X" || word == "+X" }

func (h *header) parseResolution(line string) error {
	bad := fmt.Errorf("the Radiance resolution line is %.40q, and should be like \"-Y 512 +X 1024\"", line)
	words := strings.Fields(line)
	if len(words) != 4 {
		return bad
	}
	for i, a := range []*axis{&h.major, &h.minor} {
		name := words[2*i]
		count, err := strconv.Atoi(words[2*i+1])
		if err != nil || !isAxis(name) {
			return bad
		}
		*a = axis{vertical: name[1] == 'Y', rising: name[0] == '+', count: count}
	}
	if h.major.vertical == h.minor.vertical {
		return bad
	}
	return nil
}

package meshopt

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// sample is a stream that the makers' encoder wrote, with a digest of what their decoder made of it.
// Where a filter may be off by one, there is no digest, and a file has the whole result.
type sample struct {
	Stream
	name, digest string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func samples() (all []sample) {
	for line := range strings.Lines(string(must(os.ReadFile("testdata/streams.txt")))) {
		var s sample
		must(fmt.Sscan(line, &s.name, &s.Mode, &s.Filter, &s.Count, &s.Stride, &s.digest))
		s.Data = must(os.ReadFile("testdata/" + s.name + ".bin"))
		all = append(all, s)
	}
	return all
}

func named(name string) Stream {
	all := samples()
	return all[slices.IndexFunc(all, func(s sample) bool { return s.name == name })].Stream
}

func (s sample) isLarge() bool { return strings.HasPrefix(s.name, "large-") }

// decode also checks that nothing is written past the end.
func decode(t *testing.T, s Stream) ([]byte, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	const spare = 4096
	size := s.Count * s.Stride
	out := bytes.Repeat([]byte{0xa5}, size+spare)
	err := s.Decode(out)
	if bytes.Count(out[size:], []byte{0xa5}) != spare {
		t.Fatal("it wrote past the end")
	}
	return out[:size], err
}

func TestItAgreesWithTheMakers(t *testing.T) {
	for _, s := range samples() {
		t.Run(s.name, func(t *testing.T) {
			got, err := decode(t, s.Stream)
			if err != nil {
				t.Fatal(err)
			}
			if s.digest != "-" {
				if digest := fmt.Sprintf("%x", sha256.Sum256(got)); !strings.HasPrefix(digest, s.digest) {
					t.Errorf("got digest %s, want %s", digest, s.digest)
				}
				return
			}
			want := must(os.ReadFile("testdata/" + s.name + ".decoded"))
			for at := 0; at < len(want); at += s.Stride {
				a, b := load(got[at:][:s.Stride]), load(want[at:][:s.Stride])
				for i := range a {
					if (a[i]-b[i]+1)&(1<<(2*s.Stride)-1) > 2 {
						t.Fatalf("element %d: got %v, want %v", at/s.Stride, a, b)
					}
				}
			}
		})
	}
}

func TestDecodingAllocatesNothing(t *testing.T) {
	for _, s := range samples() {
		out := make([]byte, s.Count*s.Stride)
		if got := testing.AllocsPerRun(2, func() { must(0, s.Decode(out)) }); got != 0 {
			t.Errorf("%s: %v allocations", s.name, got)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for _, c := range []struct {
		cause, sample string
		damage        func(*Stream)
	}{
		{`mode is "QUADS"`, "shorts-v0", func(s *Stream) { s.Mode = "QUADS" }},
		{`filter is "BLUR"`, "shorts-v0", func(s *Stream) { s.Filter = "BLUR" }},
		{"multiple of 4", "shorts-v0", func(s *Stream) { s.Stride = 6 }},
		{"needs 2 or 4", "indices-16", func(s *Stream) { s.Stride = 1 }},
		{"needs 4 or 8", "color-8", func(s *Stream) { s.Stride = 12 }},
		{"QUATERNION needs 8", "quaternion", func(s *Stream) { s.Stride = 4 }},
		{"cannot have a filter", "indices-32", func(s *Stream) { s.Filter = Exponential }},
		{"multiple of 3", "triangles-soup", func(s *Stream) { s.Count-- }},
		{"is empty", "shorts-v0", func(s *Stream) { s.Data = nil }},
		{"not the mark of mode TRIANGLES", "indices-16", func(s *Stream) { s.Mode = Triangles }},
		{"version 2", "shorts-v1", func(s *Stream) { s.Data[0]++ }},
		{"unknown mode 0x03", "shorts-v1", func(s *Stream) { s.Data[len(s.Data)-1] = 3 }},
		{"cannot hold", "shorts-v1", func(s *Stream) { s.Count = 1 << 30 }},
		{"cannot hold", "triangles-soup", func(s *Stream) { s.Count = -3 }},
		{"truncated", "shorts-v0", func(s *Stream) { s.Count *= 2 }},
		{"left over", "indices-16", func(s *Stream) { s.Count-- }},
	} {
		s := named(c.sample)
		c.damage(&s)
		if _, err := decode(t, s); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v, want %q", err, c.cause)
		}
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	for _, s := range slices.DeleteFunc(samples(), sample.isLarge) {
		for whole := s.Data; len(s.Data) > 0; {
			s.Data = slices.Clip(s.Data[:len(s.Data)-1])
			if _, err := decode(t, s.Stream); err == nil {
				t.Fatalf("%s: %d of its %d bytes were accepted", s.name, len(s.Data), len(whole))
			}
		}
	}
}

var (
	modes   = []Mode{Attributes, Triangles, Indices}
	filters = []Filter{None, Octahedral, Quaternion, Exponential, Color}
)

// FuzzDecode wants no panic, no stray write, and the same result with and without vectors.
func FuzzDecode(f *testing.F) {
	for _, s := range slices.DeleteFunc(samples(), sample.isLarge) {
		f.Add(s.Data, uint8(slices.Index(modes, s.Mode)), uint8(slices.Index(filters, s.Filter)), uint16(s.Count), uint16(s.Stride))
	}
	f.Fuzz(func(t *testing.T, data []byte, mode, filter uint8, count, stride uint16) {
		s := Stream{modes[int(mode)%len(modes)], filters[int(filter)%len(filters)], int(count), int(stride), data}
		got, err := decode(t, s)
		withoutVectors(func() {
			want, wantErr := decode(t, s)
			if fmt.Sprint(err) != fmt.Sprint(wantErr) || err == nil && !bytes.Equal(got, want) {
				t.Fatalf("got %x (%v), and without vectors %x (%v)", got, err, want, wantErr)
			}
		})
	})
}

func TestFiltersMatchTheirPlainTwinsOnAnyBytes(t *testing.T) {
	noise := make([]byte, 64) // Zeros divide by zero.
	for i := range 1001 {
		sum := sha256.Sum256(fmt.Append(nil, i))
		noise = append(noise, sum[:24]...)
	}
	for _, filter := range filters {
		for _, stride := range []int{4, 8} {
			if (Stream{Mode: Attributes, Filter: filter, Stride: stride}).checkStride() != nil {
				continue
			}
			got, want := bytes.Clone(noise), bytes.Clone(noise)
			filter.apply(got, stride)
			withoutVectors(func() { filter.apply(want, stride) })
			if !bytes.Equal(got, want) {
				t.Errorf("%s differs at a stride of %d", filter, stride)
			}
		}
	}
}

func BenchmarkDecode(b *testing.B) {
	for _, s := range samples() {
		if !s.isLarge() {
			continue
		}
		b.Run(s.name, func(b *testing.B) {
			out := make([]byte, s.Count*s.Stride)
			b.SetBytes(int64(len(out)))
			for b.Loop() {
				must(0, s.Decode(out))
			}
		})
	}
}

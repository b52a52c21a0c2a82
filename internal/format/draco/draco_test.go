package draco

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// sample is a stream that the makers' encoder wrote, with a digest of what their decoder made of it.
type sample struct {
	name, digest string
	data         []byte
	requests     []Request
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func samples() (all []sample) {
	for line := range strings.Lines(string(must(os.ReadFile("testdata/streams.txt")))) {
		fields := strings.Fields(line)
		s := sample{name: strings.TrimSuffix(fields[0], ".drc"), digest: fields[2], data: must(os.ReadFile("testdata/" + fields[0]))}
		for text := range strings.SplitSeq(fields[1], ",") {
			var request Request
			must(fmt.Sscanf(text, "%d:%d", &request.ID, &request.Width))
			s.requests = append(s.requests, request)
		}
		all = append(all, s)
	}
	return all
}

func named(name string) sample {
	all := samples()
	return all[slices.IndexFunc(all, func(s sample) bool { return s.name == name })]
}

func (s sample) isLarge() bool { return strings.HasPrefix(s.name, "large-") }

var errTooLarge = errors.New("too large")

// decode refuses a stream that needs over limit bytes, and otherwise says how many it may have allocated.
func decode(data []byte, requests []Request, limit int64) (mesh *Mesh, allowed int64, err error) {
	stream, err := Open(data)
	if err != nil {
		return nil, 0, err
	}
	if allowed = stream.Bytes(); allowed > limit {
		return nil, 0, errTooLarge
	}
	mesh, err = stream.Decode(requests, func(points int) error {
		if allowed += int64(points) * int64(stream.PointBytes(requests)); allowed > limit {
			return errTooLarge
		}
		return nil
	})
	return mesh, allowed, err
}

func mustDecode(t testing.TB, data []byte, requests []Request) *Mesh {
	mesh, _, err := decode(data, requests, math.MaxInt64)
	if err != nil {
		t.Fatal(err)
	}
	return mesh
}

func TestEveryBitAgreesWithTheMakers(t *testing.T) {
	for _, s := range samples() {
		t.Run(s.name, func(t *testing.T) {
			mesh := mustDecode(t, s.data, s.requests)
			all := must(binary.Append(nil, little, mesh.Indices))
			for _, attribute := range mesh.Attributes {
				all = must(binary.Append(all, little, attribute.Values))
			}
			if got := fmt.Sprintf("%.16s", fmt.Sprintf("%x", sha256.Sum256(all))); got != s.digest {
				t.Errorf("got digest %s, want %s", got, s.digest)
			}
		})
	}
}

func TestATorusComesBack(t *testing.T) {
	s := named("standard")
	mesh := mustDecode(t, s.data, s.requests)
	if mesh.Points != 13*7 || len(mesh.Indices) != 12*6*6 {
		t.Fatalf("got %d points and %d indices", mesh.Points, len(mesh.Indices))
	}
	for point := range mesh.Points {
		position, normal := mesh.Attributes[0].Values[3*point:], mesh.Attributes[1].Values[3*point:]
		// A step of the tube's radius against the normal leads to the unit circle.
		x, y, z := position[0]-normal[0]/4, position[1]-normal[1]/4, position[2]-normal[2]/4
		if math.Hypot(math.Hypot(float64(x), float64(y))-1, float64(z)) > 0.01 {
			t.Errorf("point %d is at %v with normal %v", point, position[:3], normal[:3])
		}
	}
}

func TestOtherAttributesArePassedOver(t *testing.T) {
	for _, s := range samples() {
		whole := mustDecode(t, s.data, s.requests)
		for i, request := range s.requests {
			if got := mustDecode(t, s.data, []Request{request}).Attributes[0]; !slices.Equal(got.Values, whole.Attributes[i].Values) {
				t.Errorf("%s: attribute %d differs when it is asked for alone", s.name, request.ID)
			}
		}
	}
}

func TestDecodingAllocatesNoMoreThanItSays(t *testing.T) {
	for _, s := range samples() {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, allowed, err := decode(s.data, s.requests, math.MaxInt64)
		runtime.ReadMemStats(&after)
		if got := int64(after.TotalAlloc - before.TotalAlloc); err != nil || got > allowed {
			t.Errorf("%s: it allocated %d bytes of %d (%v)", s.name, got, allowed, err)
		}
	}
}

// sequential returns a stream of one face, whose points have no attributes.
func sequential(points uint64, indices ...byte) []byte {
	return slices.Concat([]byte("DRACO\x02\x02\x01\x00\x00\x00\x01"), binary.AppendUvarint(nil, points), []byte{1}, indices, []byte{0})
}

func TestPlainIndicesWidenWithThePoints(t *testing.T) {
	for last, data := range map[uint32][]byte{
		254:       sequential(255, 0, 1, 254),
		255:       sequential(256, 0, 0, 1, 0, 255, 0),
		65535:     sequential(1<<16, 0, 1, 0xff, 0xff, 3),
		1<<21 - 1: sequential(1<<21, 0, 0, 0, 0, 1, 0, 0, 0, 0xff, 0xff, 0x1f, 0),
	} {
		if got := mustDecode(t, data, nil).Indices; !slices.Equal(got, []uint32{0, 1, last}) {
			t.Errorf("got %v, want it to end in %d", got, last)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	sound := named("standard").data
	with := func(at int, values ...byte) []byte {
		data := bytes.Clone(sound)
		copy(data[at:], values)
		return data
	}
	for _, c := range []struct {
		cause    string
		data     []byte
		requests []Request
	}{
		{"does not start with DRACO", with(0, 'd'), nil},
		{"version 1.2", with(5, 1), nil},
		{"not a triangle mesh", with(7, 0), nil},
		{"unknown method 9", with(8, 9), nil},
		{"edgebreaker coding 1", with(11, 1), nil},
		{"4294967295 vertices", with(12, 0xff, 0xff, 0xff, 0xff, 0x0f), nil},
		{"cannot be one mesh", with(13, 0xff, 0x7f), nil},
		{"do not fit together", with(12, 9), nil},
		{"has point 7, and there are 3", sequential(3, 0, 1, 7), nil},
		{"too large", sequential(1<<28, make([]byte, 12)...), nil},
		{"no attribute 5", sound, []Request{{5, 3}}},
		{"has 3 components, and its accessor has 2", sound, []Request{{1, 2}}},
	} {
		if _, _, err := decode(c.data, c.requests, 1<<24); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v, want %q", err, c.cause)
		}
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	for _, s := range slices.DeleteFunc(samples(), sample.isLarge) {
		for size := range len(s.data) {
			if _, _, err := decode(s.data[:size], s.requests, 1<<24); err == nil {
				t.Fatalf("%s: %d of its %d bytes were accepted", s.name, size, len(s.data))
			}
		}
	}
}

// survive checks what holds for any input, and reports whether it was decoded.
func survive(t interface{ Fatalf(string, ...any) }, data []byte, requests []Request) bool {
	mesh, _, err := decode(data, requests, 4<<20)
	if err != nil {
		if strings.Contains(err.Error(), "\n") {
			t.Fatalf("%q is not one line", err)
		}
		return false
	}
	if len(mesh.Indices) > 0 && int(slices.Max(mesh.Indices)) >= mesh.Points {
		t.Fatalf("index %d of %d points", slices.Max(mesh.Indices), mesh.Points)
	}
	for i, request := range requests {
		if got := len(mesh.Attributes[i].Values); got != mesh.Points*request.Width {
			t.Fatalf("got %d values for %d points", got, mesh.Points)
		}
	}
	return true
}

func TestAnyFlippedBitIsSurvived(t *testing.T) {
	for _, s := range slices.DeleteFunc(samples(), sample.isLarge) {
		for i := range s.data {
			data := bytes.Clone(s.data)
			data[i] ^= 1 << (i % 8)
			survive(t, data, s.requests)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, s := range slices.DeleteFunc(samples(), sample.isLarge) {
		var widths []byte
		for _, request := range s.requests {
			widths = append(widths, byte(request.Width))
		}
		f.Add(s.data, widths)
	}
	f.Fuzz(func(t *testing.T, data, widths []byte) {
		var requests []Request
		for id, width := range widths {
			if width != 0 {
				requests = append(requests, Request{id, int(width)})
			}
		}
		survive(t, data, requests)
	})
}

func BenchmarkDecode(b *testing.B) {
	for _, s := range samples() {
		if !s.isLarge() {
			continue
		}
		b.Run(s.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				mustDecode(b, s.data, s.requests)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*must(Open(s.data)).Faces), "ns/face")
		})
	}
}

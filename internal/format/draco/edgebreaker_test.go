package draco

import (
	"errors"
	"flag"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line overrides.
	must(0, errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true"), flag.Set("rapid.checks", "5000")))
	m.Run()
}

// anyConnectivity draws a stream that is sound but for its symbols, handles and seams, which no encoder need ever write.
// Changed bytes seldom get that far.
func anyConnectivity(t *rapid.T) []byte {
	upTo := func(most int) byte { return byte(rapid.IntRange(0, most).Draw(t, "")) }
	someFlags := func() []byte { return []byte{upTo(255), 4, upTo(255), upTo(255), upTo(255), upTo(63)} }
	symbols := append([]int{ending}, rapid.SliceOfN(rapid.IntRange(closing, ending), 0, 12).Draw(t, "symbols")...)
	var bits, size uint64
	for _, symbol := range symbols {
		if symbol != closing {
			bits |= uint64(2*symbol-1) << size
			size += 2
		}
		size++
	}
	count, layers := byte(len(symbols)), upTo(1)
	faces := count + upTo(int(min(count/3, 1)))
	data := append([]byte("DRACO\x02\x02\x01\x01\x00\x00"), 0, 3*faces, faces, layers, count, 0)
	source := upTo(len(symbols) - 1)
	if upTo(1) == 1 {
		data = append(data, 1, source, upTo(int(source)), upTo(1))
	} else {
		data = append(data, 0)
	}
	data = append(little.AppendUint64(append(data, 8), bits), someFlags()...)
	group := []byte{0xff, 0, upTo(byDegree)}
	if layers > 0 {
		data, group = append(data, someFlags()...), []byte{0, 1, depthFirst}
	}
	const byteType = 2
	// Every correction is 0, which is the only symbol of its code and so takes no room, however many entries there are.
	values := []byte{byParallelograms, wrapping, 1, 1, 1, 1, 0x01, 0x40, 1, 0}
	creases := slices.Repeat(append([]byte{3 * faces}, someFlags()...), mostParallelograms)
	return slices.Concat(data, []byte{1}, group, []byte{1, 0, byteType, 3, 0, 0, asIntegers}, values, creases, make([]byte, 8))
}

func TestAnyConnectivityIsSurvived(t *testing.T) {
	decoded := 0
	rapid.Check(t, func(t *rapid.T) {
		if survive(t, anyConnectivity(t), []Request{{0, 3}}) {
			decoded++
		}
	})
	if decoded < 100 {
		t.Errorf("only %d streams were decoded to the end", decoded)
	}
}

package basis

// Package ktx2 tests whole files against Binomial's transcoder.

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func newImage(target Target, width, height int) Image {
	return Image{Target: target, Width: width, Height: height, Bytes: make([]byte, 4*(width+3)*(height+3))}
}

// randomBlocks returns valid ones, of every mode and partition.
func randomBlocks(count int) (blocks []byte) {
	random := rand.NewChaCha8([32]byte{})
	for len(blocks) < count*BlockBytes {
		var block [BlockBytes]byte
		_, _ = random.Read(block[:])
		if new(uastcBlock).read(load128(block[:]), uastcModes()) {
			blocks = append(blocks, block[:]...)
		}
	}
	return blocks
}

func TestEveryPartitionOfUASTCHasOneInBC7(t *testing.T) {
	for _, m := range uastcModes() {
		if m != nil && len(m.shapes) != len(parsePartitions(m.partitions)) {
			t.Errorf("the mode with code %#x has only %d", m.code, len(m.shapes))
		}
	}
}

func TestEachUASTCBlockStaysCloseInBC7(t *testing.T) {
	const count = 40000
	blocks, out := randomBlocks(count), newImage(BC7, 4*count, 4)
	if err := TranscodeUASTC(out, blocks); err != nil {
		t.Fatal(err)
	}
	for at := 0; at < len(blocks); at += BlockBytes {
		var block uastcBlock
		var got, want Texels
		block.read(load128(blocks[at:]), uastcModes())
		block.unpack(&want)
		UnpackBC7(&got, out.Bytes[at:])
		most := 0
		if block.mode != nil {
			most = 9 // A weight may move by 2/64, or an endpoint of 5 bits by half a step.
		}
		for i := range 64 {
			if miss := int(uint8(got[i/4]>>(i%4*8))) - int(uint8(want[i/4]>>(i%4*8))); max(miss, -miss) > most {
				t.Fatalf("block %x: texel %d is %08x, want %08x", blocks[at:][:BlockBytes], i/4, got[i/4], want[i/4])
			}
			if block.mode != nil && block.mode.channels == 3 && got[i/4] < opaque {
				t.Fatalf("block %x is no longer opaque", blocks[at:][:BlockBytes])
			}
		}
	}
}

func TestEveryETC1SBlockOfOneShadeIsExactInBC7(t *testing.T) {
	for i := range 1024 {
		e, shade := endpoint{[3]uint8{uint8(i % 32), uint8(31 - i%32), 7}, uint8(i / 32 % 8)}, uint32(i/256)
		transcoder := &ETC1S{endpoints: []endpoint{e}, selectors: []selector{{shade * allOnes, 1 << shade}}}
		transcoder.makePalettes()
		var block [BlockBytes]byte
		var got Texels
		transcoder.rowToBC7(block[:], []etc1sBlock{{}}, []etc1sBlock{{}}, false)
		UnpackBC7(&got, block[:])
		want := transcoder.palettes[0][shade]
		if want = want&^opaque | want&0xff00<<16; got[0] != want || got[15] != want {
			t.Fatalf("shade %d of %v is %08x, want %08x", shade, e, got[0], want)
		}
	}
}

func TestHuffmanCodes(t *testing.T) {
	table, err := newHuffman([]uint8{2, 0, 1, 3})
	if err != nil {
		t.Fatal(err)
	}
	in := newBitReader([]byte{0b11_011_01_0, 0b1})
	for _, want := range []int{2, 0, 3, noSymbol} {
		if got := in.decode(table); got != want {
			t.Fatalf("got symbol %d, want %d", got, want)
		}
	}
	if _, err := newHuffman([]uint8{1, 1, 2}); err == nil {
		t.Error("there are more codes than fit, and no error")
	}
}

func FuzzUASTC(f *testing.F) {
	f.Add(randomBlocks(4), false)
	f.Fuzz(func(t *testing.T, blocks []byte, greenInAlpha bool) {
		exact, compressed := newImage(RGBA8, len(blocks)/4, 3), newImage(BC7, len(blocks)/4, 3)
		exact.GreenInAlpha, compressed.GreenInAlpha = greenInAlpha, greenInAlpha
		if first, second := TranscodeUASTC(exact, blocks), TranscodeUASTC(compressed, blocks); (first == nil) != (second == nil) {
			t.Fatalf("RGBA8 gave %v, and BC7 %v", first, second)
		}
	})
}

// writeBits takes pairs of a value and its length.
func writeBits(fields ...int) (out []byte) {
	position := 0
	for i := 0; i < len(fields); i += 2 {
		for bit := range fields[i+1] {
			if position%8 == 0 {
				out = append(out, 0)
			}
			out[position/8] |= byte(fields[i]>>bit&1) << (position % 8)
			position++
		}
	}
	return out
}

// evenTable describes a Huffman table whose codes all have 8 bits.
func evenTable(symbols int) []int {
	return []int{symbols, 14, 6, 5, 0, 15, 1, 3, 0, symbols}
}

// smallETC1S has raw selectors, which the encoder seldom writes, and a slice for two squares of blocks.
func smallETC1S() (data ETC1SData, slice []byte) {
	tables := func(last, lastBits int) []byte {
		return writeBits(append(slices.Repeat(evenTable(256), 4), last, lastBits)...)
	}
	// Every square of four blocks steps to its endpoints.
	slice = slices.Repeat([]byte{0xff, 0, 0, 0, 0, 0, 0, 0, 0}, 2)
	return ETC1SData{2, 2, tables(0, 80), writeBits(4, 3, 0x1b_00_ff_e4, 64), tables(8, 13)}, slice
}

func TestRawSelectors(t *testing.T) {
	data, slice := smallETC1S()
	transcoder, err := NewETC1S(data)
	if err != nil {
		t.Fatal(err)
	}
	out := newImage(RGBA8, 7, 13)
	if err := transcoder.Transcode(out, slice, nil); err != nil {
		t.Fatal(err)
	}
	if got := [4]byte{out.Bytes[0], out.Bytes[4], out.Bytes[8], out.Bytes[12]}; got != [4]byte{124, 130, 134, 140} {
		t.Errorf("the first row's reds are %v", got)
	}
}

func FuzzETC1S(f *testing.F) {
	data, slice := smallETC1S()
	f.Add(uint8(2), uint8(2), data.Endpoints, data.Selectors, data.Tables, slice)
	f.Fuzz(func(t *testing.T, endpointCount, selectorCount uint8, endpoints, selectors, tables, slice []byte) {
		transcoder, err := NewETC1S(ETC1SData{uint16(endpointCount), uint16(selectorCount), endpoints, selectors, tables})
		if err != nil {
			return
		}
		first, second := transcoder.Transcode(newImage(RGBA8, 7, 13), slice, slice), transcoder.Transcode(newImage(BC7, 7, 13), slice, slice)
		if (first == nil) != (second == nil) {
			t.Fatalf("RGBA8 gave %v, and BC7 %v", first, second)
		}
	})
}

func BenchmarkUnpackBC7(b *testing.B) {
	const count = 1024
	out := newImage(BC7, 4*count, 4)
	if err := TranscodeUASTC(out, randomBlocks(count)); err != nil {
		b.Fatal(err)
	}
	b.SetBytes(64 * count)
	var texels Texels
	for b.Loop() {
		for i := range count {
			UnpackBC7(&texels, out.Bytes[i*BlockBytes:])
		}
	}
}

package spirv

import (
	"bytes"
	"encoding/binary"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// compile runs glslc on a shader, given whole or without its version line.
func compile(t testing.TB, stage Stage, source string, flags ...string) []byte {
	t.Helper()
	if !strings.HasPrefix(source, "#version") {
		source = "#version 460\n" + source
	}
	arguments := append([]string{"-fshader-stage=" + stage.String(), "--target-env=vulkan1.1", "-o", "-"}, flags...)
	var complaints bytes.Buffer
	glslc := exec.Command("glslc", append(arguments, "-")...)
	glslc.Stdin, glslc.Stderr = strings.NewReader(source), &complaints
	code, err := glslc.Output()
	if err != nil {
		t.Fatalf("glslc, from the package of that name: %v\n%s", err, &complaints)
	}
	return code
}

func referenceCode(t testing.TB, stage Stage, flags ...string) []byte {
	t.Helper()
	source, err := os.ReadFile("testdata/" + stage.String() + ".glsl")
	if err != nil {
		t.Fatal(err)
	}
	return compile(t, stage, string(source), flags...)
}

func parse(t testing.TB, code []byte) *Module {
	t.Helper()
	m, err := Parse(code)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// assemble makes a module of instructions, each an opcode and its operands.
func assemble(instructions ...[]uint32) []byte {
	words := []uint32{magic, 0x10300, 0, 1 << 20, 0}
	for _, instruction := range instructions {
		words = append(append(words, instruction[0]|uint32(len(instruction))<<16), instruction[1:]...)
	}
	var code []byte
	for _, word := range words {
		code = binary.LittleEndian.AppendUint32(code, word)
	}
	return code
}

// expectError wants no error if the text is empty.
func expectError(t *testing.T, err error, text string) {
	t.Helper()
	if (err == nil) != (text == "") || err != nil && !strings.Contains(err.Error(), text) {
		t.Errorf("got error: %v\nwant: %s", err, text)
	}
}

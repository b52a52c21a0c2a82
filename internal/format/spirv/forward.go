package spirv

import (
	"encoding/binary"
	"slices"
)

// Forward returns a vertex shader that also copies its input at one location to a flat output, at a location and a
// component that it leaves free. The code must have passed Parse. If it has no such input, the result is nil.
func Forward(code []byte, from, location, component uint32) []byte {
	words := make([]uint32, len(code)/4)
	_, _ = binary.Decode(code, binary.LittleEndian, words) // The sizes match.
	var instructions [][]uint32
	for rest := words[headerSize/4:]; len(rest) > 0; rest = rest[rest[0]>>16:] {
		instructions = append(instructions, rest[:rest[0]>>16])
	}
	// find returns the first instruction from some place on that has an opcode, and operands that start so.
	const anything = ^uint32(0)
	find := func(start int, opcode uint32, operands ...uint32) int {
		for at := start; at < len(instructions); at++ {
			own := instructions[at]
			matches := func(got, want uint32) bool { return got == want || want == anything }
			if own[0]&0xFFFF == opcode && len(own) > len(operands) && slices.EqualFunc(own[1:1+len(operands)], operands, matches) {
				return at
			}
		}
		return -1
	}

	input := -1
	for at := 0; input < 0; at++ {
		if at = find(at, opDecorate, anything, decorationLocation, from); at < 0 {
			return nil
		}
		input = find(0, opVariable, anything, instructions[at][1], classInput)
	}
	const vertexModel, main = 0, 'm' | 'a'<<8 | 'i'<<16 | 'n'<<24
	inputPointer, entry := find(0, opTypePointer, instructions[input][1], anything, anything), find(0, opEntryPoint, vertexModel, anything, main, 0)
	if inputPointer < 0 || entry < 0 {
		return nil
	}
	function := find(0, opFunction, anything, instructions[entry][2])
	body := find(max(function, 0), opLabel)
	if function < 0 || body < 0 {
		return nil
	}
	// A function's variables come first, perhaps between notes of their lines.
	for at := find(body, opVariable); at >= 0 && at < find(body, opFunctionEnd); at = find(at+1, opVariable) {
		body = at
	}

	valueType, inputID, bound := instructions[inputPointer][3], instructions[input][2], words[3]
	pointer, output, value := bound, bound+1, bound+2
	instruction := func(opcode uint32, operands ...uint32) []uint32 {
		return append([]uint32{uint32(len(operands)+1)<<16 | opcode}, operands...)
	}
	after := map[int][]uint32{
		find(0, opDecorate): slices.Concat(
			instruction(opDecorate, output, decorationLocation, location),
			instruction(opDecorate, output, decorationComponent, component),
			instruction(opDecorate, output, decorationFlat)),
		input: slices.Concat(instruction(opTypePointer, pointer, classOutput, valueType), instruction(opVariable, pointer, output, classOutput)),
		body:  slices.Concat(instruction(opLoad, valueType, value, inputID), instruction(opStore, output, value)),
	}
	instructions[entry] = instruction(opEntryPoint, append(slices.Clone(instructions[entry][1:]), output)...)
	out := slices.Clone(words[:headerSize/4])
	out[3] = value + 1
	for at, own := range instructions {
		out = append(append(out, own...), after[at]...)
	}
	patched, _ := binary.Append(nil, binary.LittleEndian, out) // Words always encode.
	return patched
}

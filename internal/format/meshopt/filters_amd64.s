//go:build !purego

#include "textflag.h"

// Each step has eight elements, with their four components in Y0 to Y3, as 32-bit integers.
// Y13 is the full scale as a float, Y14 masks one component, and Y15 is what rounds a float.

#define SPREAD(value, X, Y) \
	MOVL value, AX \
	VMOVD AX, X \
	VPBROADCASTD X, Y

#define START(scale, mask) \
	SPREAD(scale, X13, Y13) \
	SPREAD(mask, X14, Y14) \
	SPREAD($0x4b400000, X15, Y15) \
	SPREAD($1, X12, Y12) \
	VPXOR Y11, Y11, Y11

#define LOAD_BYTES \
	VMOVDQU (DI), Y3 \
	VPSLLD $24, Y3, Y0 \
	VPSLLD $16, Y3, Y1 \
	VPSLLD $8, Y3, Y2 \
	VPSRAD $24, Y0, Y0 \
	VPSRAD $24, Y1, Y1 \
	VPSRAD $24, Y2, Y2 \
	VPSRAD $24, Y3, Y3

#define LOAD_SHORTS \
	VMOVDQU (DI), Y0 \
	VSHUFPS $0x88, 32(DI), Y0, Y1 \
	VSHUFPS $0xdd, 32(DI), Y0, Y3 \
	VPSLLD $16, Y1, Y0 \
	VPSLLD $16, Y3, Y2 \
	VPSRAD $16, Y0, Y0 \
	VPSRAD $16, Y1, Y1 \
	VPSRAD $16, Y2, Y2 \
	VPSRAD $16, Y3, Y3

#define STORE_BYTES \
	VPAND Y14, Y0, Y0 \
	VPAND Y14, Y1, Y1 \
	VPAND Y14, Y2, Y2 \
	VPSLLD $8, Y1, Y1 \
	VPSLLD $16, Y2, Y2 \
	VPSLLD $24, Y3, Y3 \
	VPOR Y1, Y0, Y0 \
	VPOR Y3, Y2, Y2 \
	VPOR Y2, Y0, Y0 \
	VMOVDQU Y0, (DI) \
	ADDQ $32, DI

// PACK_SHORTS leaves four elements each in Y0 and Y1.
#define PACK_SHORTS \
	VPSLLD $16, Y1, Y1 \
	VPSLLD $16, Y3, Y3 \
	VPBLENDW $0xaa, Y1, Y0, Y1 \
	VPBLENDW $0xaa, Y3, Y2, Y3 \
	VPUNPCKLDQ Y3, Y1, Y0 \
	VPUNPCKHDQ Y3, Y1, Y1

#define STORE_SHORTS \
	VMOVDQU Y0, (DI) \
	VMOVDQU Y1, 32(DI) \
	ADDQ $64, DI

// SCALED rounds Y times Y4.
#define SCALED(Y) \
	VMULPS Y4, Y, Y \
	VADDPS Y15, Y, Y

// SQUARES makes floats of the first three components, and sums their squares in Y4.
#define SQUARES \
	VCVTDQ2PS Y0, Y0 \
	VCVTDQ2PS Y1, Y1 \
	VCVTDQ2PS Y2, Y2 \
	VMULPS Y0, Y0, Y4 \
	VMULPS Y1, Y1, Y5 \
	VADDPS Y5, Y4, Y4 \
	VMULPS Y2, Y2, Y5 \
	VADDPS Y5, Y4, Y4

#define UNFOLD(Y) \
	VPOR Y12, Y, Y5 \
	VPSIGND Y5, Y4, Y5 \
	VPADDD Y5, Y, Y

#define OCTAHEDRAL \
	VPABSD Y0, Y4 \
	VPABSD Y1, Y5 \
	VPSUBD Y4, Y2, Y2 \
	VPSUBD Y5, Y2, Y2 \
	VPMINSD Y11, Y2, Y4 \
	UNFOLD(Y0) \
	UNFOLD(Y1) \
	SQUARES \
	VSQRTPS Y4, Y4 \
	VDIVPS Y4, Y13, Y4 \
	SCALED(Y0) \
	SCALED(Y1) \
	SCALED(Y2)

#define SMEAR(shift) \
	VPSRLD shift, Y4, Y5 \
	VPOR Y5, Y4, Y4

#define COLOR \
	VPAND Y14, Y3, Y4 \
	VPOR Y12, Y4, Y4 \
	SMEAR($1) \
	SMEAR($2) \
	SMEAR($4) \
	SMEAR($8) \
	VPAND Y12, Y3, Y5 \
	VPADDD Y3, Y3, Y3 \
	VPOR Y5, Y3, Y3 \
	VPAND Y4, Y3, Y3 \
	VCVTDQ2PS Y4, Y4 \
	VDIVPS Y4, Y13, Y4 \
	VPAND Y14, Y0, Y0 \
	VPSUBD Y2, Y0, Y5 \
	VPADDD Y2, Y0, Y6 \
	VPADDD Y1, Y5, Y0 \
	VPSUBD Y1, Y5, Y2 \
	VCVTDQ2PS Y0, Y0 \
	VCVTDQ2PS Y6, Y1 \
	VCVTDQ2PS Y2, Y2 \
	VCVTDQ2PS Y3, Y3 \
	SCALED(Y0) \
	SCALED(Y1) \
	SCALED(Y2) \
	SCALED(Y3)

#define REPEAT \
	DECQ CX \
	JNZ step \
	VZEROUPPER

// func octahedralBytes(data *byte, steps int)
TEXT ·octahedralBytes(SB), NOSPLIT, $0-16
	MOVQ data+0(FP), DI
	MOVQ steps+8(FP), CX
	START($0x42fe0000, $0xff) // 127

step:
	LOAD_BYTES
	OCTAHEDRAL
	STORE_BYTES
	REPEAT
	RET

// func octahedralShorts(data *byte, steps int)
TEXT ·octahedralShorts(SB), NOSPLIT, $0-16
	MOVQ data+0(FP), DI
	MOVQ steps+8(FP), CX
	START($0x46fffe00, $0xffff) // 32767

step:
	LOAD_SHORTS
	OCTAHEDRAL
	PACK_SHORTS
	STORE_SHORTS
	REPEAT
	RET

// func colorBytes(data *byte, steps int)
TEXT ·colorBytes(SB), NOSPLIT, $0-16
	MOVQ data+0(FP), DI
	MOVQ steps+8(FP), CX
	START($0x437f0000, $0xff) // 255

step:
	LOAD_BYTES
	COLOR
	STORE_BYTES
	REPEAT
	RET

// func colorShorts(data *byte, steps int)
TEXT ·colorShorts(SB), NOSPLIT, $0-16
	MOVQ data+0(FP), DI
	MOVQ steps+8(FP), CX
	START($0x477fff00, $0xffff) // 65535

step:
	LOAD_SHORTS
	COLOR
	PACK_SHORTS
	STORE_SHORTS
	REPEAT
	RET

// TURN rotates each element of Y left by the bits in Y4.
#define TURN(Y) \
	VPSUBQ Y4, Y9, Y5 \
	VPSRLVQ Y5, Y, Y5 \
	VPSLLVQ Y4, Y, Y \
	VPOR Y5, Y, Y

// func quaternionShorts(data *byte, steps int)
TEXT ·quaternionShorts(SB), NOSPLIT, $0-16
	MOVQ data+0(FP), DI
	MOVQ steps+8(FP), CX
	START($0x46b50389, $0xffff) // 32767 over the root of 2
	SPREAD($3, X10, Y10)
	MOVQ $64, AX
	VMOVQ AX, X9
	VPBROADCASTQ X9, Y9

step:
	LOAD_SHORTS
	VPAND Y10, Y3, Y8
	VPSLLD $4, Y8, Y8
	VPOR Y10, Y3, Y3
	VCVTDQ2PS Y3, Y3
	SQUARES
	VADDPS Y3, Y3, Y5
	VMULPS Y3, Y5, Y5
	VSUBPS Y4, Y5, Y5
	VMAXPS Y11, Y5, Y5
	VDIVPS Y3, Y13, Y4
	VMOVAPS Y2, Y3
	VMOVAPS Y1, Y2
	VMOVAPS Y0, Y1
	VSQRTPS Y5, Y0
	SCALED(Y0)
	SCALED(Y1)
	SCALED(Y2)
	SCALED(Y3)
	PACK_SHORTS
	VPUNPCKLDQ Y11, Y8, Y4
	TURN(Y0)
	VPUNPCKHDQ Y11, Y8, Y4
	TURN(Y1)
	STORE_SHORTS
	REPEAT
	RET

// func exponentialWords(data *byte, steps int)
TEXT ·exponentialWords(SB), NOSPLIT, $0-16
	MOVQ data+0(FP), DI
	MOVQ steps+8(FP), CX
	SPREAD($127, X2, Y2)

step:
	VMOVDQU (DI), Y0
	VPSRAD $24, Y0, Y1
	VPADDD Y2, Y1, Y1
	VPSLLD $23, Y1, Y1
	VPSLLD $8, Y0, Y0
	VPSRAD $8, Y0, Y0
	VCVTDQ2PS Y0, Y0
	VMULPS Y1, Y0, Y0
	VMOVDQU Y0, (DI)
	ADDQ $32, DI
	REPEAT
	RET

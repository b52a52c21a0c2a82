//go:build !purego

#include "textflag.h"
#include "vector_amd64.h"

// COPY moves eight floats, and widens a lane's range. x - x has no bit set unless x is not finite.
#define COPY(at, least, greatest) \
	VMOVUPS at(SI), Y6;             \
	VMOVUPS Y6, at(DI);             \
	VMINPS  Y6, least, least;       \
	VMAXPS  Y6, greatest, greatest; \
	VSUBPS  Y6, Y6, Y6;             \
	VORPS   Y6, Y7, Y7

TEXT ·copyPointsVector(SB), NOSPLIT, $0-33
	MOVQ         to+0(FP), DI
	MOVQ         from+8(FP), SI
	MOVQ         n+16(FP), CX
	MOVQ         seen+24(FP), DX
	VBROADCASTSS LARGEST, Y0
	VMOVAPS      Y0, Y1
	VMOVAPS      Y0, Y2
	VBROADCASTSS SMALLEST, Y3
	VMOVAPS      Y3, Y4
	VMOVAPS      Y3, Y5
	VXORPS       Y7, Y7, Y7

step:
	COPY(0, Y0, Y3)
	COPY(32, Y1, Y4)
	COPY(64, Y2, Y5)
	ADDQ $96, SI
	ADDQ $96, DI
	SUBQ $8, CX
	JNZ  step

	VMOVUPS Y0, 0(DX)
	VMOVUPS Y1, 32(DX)
	VMOVUPS Y2, 64(DX)
	VMOVUPS Y3, 96(DX)
	VMOVUPS Y4, 128(DX)
	VMOVUPS Y5, 160(DX)
	VPTEST  Y7, Y7
	SETEQ   ret+32(FP)
	VZEROUPPER
	RET

DATA levels<>+0(SB)/4, $0x437f0000 // 255
DATA levels<>+4(SB)/4, $0x3effffff // underHalf
GLOBL levels<>(SB), RODATA|NOPTR, $8

// LEVEL turns a channel into whole numbers from 0 to 255. NaN becomes 0.
#define LEVEL(y) \
	VMAXPS     Y4, y, y; \
	VMINPS     Y5, y, y; \
	VMULPS     Y6, y, y; \
	VADDPS     Y7, y, y; \
	VCVTTPS2DQ y, y

#define COLOR(y, shift) \
	VSQRTPS y, y;        \
	LEVEL(y);            \
	VPSLLD  shift, y, y; \
	VPOR    y, Y3, Y3

TEXT ·packColorsVector(SB), NOSPLIT, $0-24
	MOVQ         to+0(FP), DI
	MOVQ         from+8(FP), SI
	MOVQ         n+16(FP), CX
	VXORPS       Y4, Y4, Y4
	VBROADCASTSS ONE, Y5
	VBROADCASTSS levels<>+0(SB), Y6
	VBROADCASTSS levels<>+4(SB), Y7

step:
	LOAD4(SI, Y0, Y1, Y2, Y3)
	LEVEL(Y3)
	VPSLLD  $24, Y3, Y3
	COLOR(Y0, $0)
	COLOR(Y1, $8)
	COLOR(Y2, $16)
	VMOVDQU Y3, (DI)
	ADDQ    $128, SI
	ADDQ    $32, DI
	SUBQ    $8, CX
	JNZ     step

	VZEROUPPER
	RET

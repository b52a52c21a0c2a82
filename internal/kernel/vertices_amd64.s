//go:build !purego

#include "textflag.h"
#include "vector_amd64.h"

// COPY moves eight floats, and widens their lanes' ranges. x - x has no bit set unless x is not finite.
#define COPY(store, at, least, greatest) \
	VMOVUPS at(SI), Y6;             \
	store   Y6, at(DI);             \
	VMINPS  Y6, least, least;       \
	VMAXPS  Y6, greatest, greatest; \
	VSUBPS  Y6, Y6, Y6;             \
	VORPS   Y6, Y7, Y7

#define STEP(store) \
	PREFETCHT0 1024(SI);     \
	PREFETCHT0 1088(SI);     \
	COPY(store, 0, Y0, Y3);  \
	COPY(store, 32, Y1, Y4); \
	COPY(store, 64, Y2, Y5); \
	ADDQ $96, SI;            \
	ADDQ $96, DI;            \
	SUBQ $8, CX

// FOLD joins the eight points that three registers hold, into the first three lanes of X0.
#define FOLD(op, a, b, c) \
	VMOVUPS a, 0(SP);       \
	VMOVUPS b, 32(SP);      \
	VMOVUPS c, 64(SP);      \
	VMOVUPS 0(SP), X0;      \
	op      12(SP), X0, X0; \
	op      24(SP), X0, X0; \
	op      36(SP), X0, X0; \
	op      48(SP), X0, X0; \
	op      60(SP), X0, X0; \
	op      72(SP), X0, X0; \
	op      84(SP), X0, X0

TEXT ·copyPointsVector(SB), NOSPLIT, $104-41
	MOVQ         to+0(FP), DI
	MOVQ         from+8(FP), SI
	MOVQ         n+16(FP), CX
	MOVQ         box+24(FP), DX
	VBROADCASTSS LARGEST, Y0
	VMOVAPS      Y0, Y1
	VMOVAPS      Y0, Y2
	VBROADCASTSS SMALLEST, Y3
	VMOVAPS      Y3, Y4
	VMOVAPS      Y3, Y5
	VXORPS       Y7, Y7, Y7
	CMPB         stream+32(FP), $0
	JEQ          cached

streamed:
	STEP(VMOVNTPS)
	JNZ streamed
	JMP fold

cached:
	STEP(VMOVUPS)
	JNZ cached

fold:
	FOLD(VMINPS, Y0, Y1, Y2)
	VMOVUPS    X0, 0(DX)
	FOLD(VMAXPS, Y3, Y4, Y5)
	VMOVQ      X0, 12(DX)
	VEXTRACTPS $2, X0, 20(DX)
	VPTEST     Y7, Y7
	SETEQ      ret+40(FP)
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

//go:build !purego

#include "textflag.h"

TEXT ·prefetchVector(SB), NOSPLIT, $0-16
	MOVQ memory+0(FP), SI
	MOVQ lines+8(FP), CX

line:
	MOVL (SI), AX // A load, since a processor may drop a prefetch instruction.
	ADDQ $64, SI
	DECQ CX
	JNZ  line
	RET

TEXT ·streamVector(SB), NOSPLIT, $0-24
	MOVQ to+0(FP), DI
	MOVQ from+8(FP), SI
	MOVQ lines+16(FP), CX

line:
	VMOVUPS  0(SI), Y0
	VMOVUPS  32(SI), Y1
	VMOVNTPS Y0, 0(DI)
	VMOVNTPS Y1, 32(DI)
	ADDQ     $64, SI
	ADDQ     $64, DI
	DECQ     CX
	JNZ      line
	VZEROUPPER
	RET

// STREAM_SQUARES streams two rotations, and leaves the squares of their parts.
#define STREAM_SQUARES(at, y) \
	VMOVUPS  at(SI)(AX*1), y; \
	VMOVNTPS y, at(DI)(AX*1); \
	VMULPS   y, y, y

// ADD_PAIRS adds the neighbours in a and b, as VHADDPS does more slowly.
#define ADD_PAIRS(a, b) \
	VSHUFPS $0x88, b, a, Y4; \
	VSHUFPS $0xdd, b, a, a;  \
	VADDPS  Y4, a, a

TEXT ·streamRotationsVector(SB), NOSPLIT, $0-25
	MOVQ         to+0(FP), DI
	MOVQ         from+8(FP), SI
	VBROADCASTSS least+16(FP), Y5
	VBROADCASTSS most+20(FP), Y6
	VMOVAPS      Y5, Y7 // The least squared length so far,
	VMOVAPS      Y6, Y8 // and the greatest. As an unsigned integer, a NaN is greater than any number.
	XORQ         AX, AX

step:
	PREFETCHT0 2048(SI)(AX*1)
	PREFETCHT0 2112(SI)(AX*1)
	STREAM_SQUARES(0, Y0)
	STREAM_SQUARES(32, Y1)
	STREAM_SQUARES(64, Y2)
	STREAM_SQUARES(96, Y3)
	ADD_PAIRS(Y0, Y1)
	ADD_PAIRS(Y2, Y3)
	ADD_PAIRS(Y0, Y2)
	VPMINUD Y0, Y7, Y7
	VPMAXUD Y0, Y8, Y8
	ADDQ    $128, AX
	CMPQ    AX, $1024
	JB      step

	VPXOR  Y5, Y7, Y7
	VPXOR  Y6, Y8, Y8
	VPOR   Y7, Y8, Y8
	VPTEST Y8, Y8
	SETEQ  sound+24(FP)
	VZEROUPPER
	RET

TEXT ·fenceVector(SB), NOSPLIT, $0-0
	SFENCE
	RET

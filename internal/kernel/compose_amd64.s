//go:build !purego

#include "textflag.h"
#include "vector_amd64.h"

// LOAD_BOUNDS reads the bounds of objects i and i+4.
#define LOAD_BOUNDS(i, y) \
	MOVL (4*i)(R11), AX;    \
	MOVL (4*i+16)(R11), BX; \
	SHLQ $4, AX;            \
	SHLQ $4, BX;            \
	LOAD_HALVES((R12)(AX*1), (R12)(BX*1), y)

// The frame: the box so far, eight wide, then what doesn't fit in registers.
#define LOW(axis) (32*axis)(R14)
#define HIGH(axis) (96+32*axis)(R14)
#define CENTER(axis) (192+32*axis)(R14)
#define POSITION(axis) (288+32*axis)(R14)
#define RADIUS 384(R14)

// ALIGN_FRAME keeps those from straddling cache lines.
#define ALIGN_FRAME \
	LEAQ 31(SP), R14; \
	ANDQ $-32, R14

// GROW widens the box by the spheres. A NaN in Y12 loses to the operand in memory.
#define GROW(axis, center) \
	VSUBPS  Y3, center, Y12;     \
	VMINPS  LOW(axis), Y12, Y12; \
	VMOVUPS Y12, LOW(axis);      \
	VADDPS  Y3, center, Y12;     \
	VMAXPS  HIGH(axis), Y12, Y12; \
	VMOVUPS Y12, HIGH(axis)

// REDUCE folds three eight-wide columns into one vector in X0.
#define REDUCE(op, x, y, z) \
	VMOVUPS x, Y0; \
	VMOVUPS y, Y1; \
	VMOVUPS z, Y2; \
	VMOVAPS Y2, Y3; \
	TRANSPOSE(Y0, Y1, Y2, Y3); \
	op Y1, Y0, Y0; \
	op Y3, Y2, Y2; \
	op Y2, Y0, Y0; \
	VEXTRACTF128 $1, Y0, X1; \
	op X1, X0, X0

// BEGIN_SUMMARY empties the Composed at DX, and the box in the frame.
#define BEGIN_SUMMARY \
	MOVQ         $0, 0(DX);    \
	MOVQ         $0, 8(DX);    \
	VBROADCASTSS LARGEST, Y0;  \
	VBROADCASTSS SMALLEST, Y1; \
	VMOVUPS      Y0, LOW(0);   \
	VMOVUPS      Y0, LOW(1);   \
	VMOVUPS      Y0, LOW(2);   \
	VMOVUPS      Y1, HIGH(0);  \
	VMOVUPS      Y1, HIGH(1);  \
	VMOVUPS      Y1, HIGH(2)

#define END_SUMMARY \
	REDUCE(VMINPS, LOW(0), LOW(1), LOW(2));    \
	VMOVUPS X0, 16(DX);                        \
	REDUCE(VMAXPS, HIGH(0), HIGH(1), HIGH(2)); \
	VMOVUPS X0, 28(DX)

// OWN_BOUNDS puts the bounds of eight meshes in the frame.
#define OWN_BOUNDS \
	LOAD_BOUNDS(0, Y0);        \
	LOAD_BOUNDS(1, Y1);        \
	LOAD_BOUNDS(2, Y2);        \
	LOAD_BOUNDS(3, Y3);        \
	TRANSPOSE(Y0, Y1, Y2, Y3); \
	VMOVUPS Y0, CENTER(0);     \
	VMOVUPS Y1, CENTER(1);     \
	VMOVUPS Y2, CENTER(2);     \
	VMOVUPS Y3, RADIUS

// POSITIONS puts eight positions from R8 in the frame.
#define POSITIONS \
	LOAD3(R8, Y0, Y1, Y2);   \
	VMOVUPS Y0, POSITION(0); \
	VMOVUPS Y1, POSITION(1); \
	VMOVUPS Y2, POSITION(2)

// ROTATE makes Y4 to Y12 the matrices of eight rotations from R9, row by row.
// Y0 to Y3 are w, x, y, z, and Y13 to Y15 are x, y, z times 2/|q|².
#define ROTATE \
	LOAD4(R9, Y0, Y1, Y2, Y3);       \
	DOT(Y0, Y1, Y2, Y0, Y1, Y2, Y4); \
	TERM(VADDPS, Y3, Y3, Y4);        \
	VBROADCASTSS TWO, Y5;            \
	VDIVPS Y4, Y5, Y4;               \
	VMULPS Y4, Y1, Y13;              \
	VMULPS Y4, Y2, Y14;              \
	VMULPS Y4, Y3, Y15;              \
	PAIR(Y13, Y2, Y15, Y7, Y5);      \
	PAIR(Y13, Y3, Y14, Y6, Y10);     \
	PAIR(Y14, Y3, Y13, Y11, Y9);     \
	VMULPS Y13, Y1, Y1;              \
	VMULPS Y14, Y2, Y2;              \
	VMULPS Y15, Y3, Y3;              \
	VBROADCASTSS ONE, Y0;            \
	VSUBPS Y2, Y0, Y4;               \
	VSUBPS Y3, Y4, Y4;               \
	VSUBPS Y1, Y0, Y0;               \
	VSUBPS Y3, Y0, Y8;               \
	VSUBPS Y2, Y0, Y12

// PAIR makes two entries that face each other across the diagonal: ab + cw and ab - cw.
#define PAIR(a, b, c, sum, difference) \
	VMULPS a, b, Y4;   \
	VMULPS c, Y0, Y8;  \
	VADDPS Y8, Y4, sum; \
	VSUBPS Y8, Y4, difference

// SCALE applies eight scales from R10, and leaves them in Y0 to Y2.
#define SCALE \
	LOAD3(R10, Y0, Y1, Y2); \
	VMULPS Y0, Y4, Y4;      \
	VMULPS Y1, Y5, Y5;      \
	VMULPS Y2, Y6, Y6;      \
	VMULPS Y0, Y7, Y7;      \
	VMULPS Y1, Y8, Y8;      \
	VMULPS Y2, Y9, Y9;      \
	VMULPS Y0, Y10, Y10;    \
	VMULPS Y1, Y11, Y11;    \
	VMULPS Y2, Y12, Y12

// CENTERS makes Y0 to Y2 the centres of the spheres.
#define CENTERS \
	DOT(CENTER(0), CENTER(1), CENTER(2), Y4, Y5, Y6, Y0);    \
	DOT(CENTER(0), CENTER(1), CENTER(2), Y7, Y8, Y9, Y1);    \
	DOT(CENTER(0), CENTER(1), CENTER(2), Y10, Y11, Y12, Y2); \
	VADDPS POSITION(0), Y0, Y0;                              \
	VADDPS POSITION(1), Y1, Y1;                              \
	VADDPS POSITION(2), Y2, Y2

#define STORE_ROW(row, a, b, c) \
	VMOVUPS POSITION(row), Y13; \
	STORE4(a, b, c, Y13, DI, 16*row, 48)

#define STORE_MATRICES \
	STORE_ROW(0, Y4, Y5, Y6); \
	STORE_ROW(1, Y7, Y8, Y9); \
	STORE_ROW(2, Y10, Y11, Y12)

// STORE_SPHERES writes Y0 to Y3 to SI, and adds them to the summary.
// sum - sum is 0 for a finite sphere, and otherwise a NaN that spoils the radius.
#define STORE_SPHERES \
	VADDPS    Y0, Y1, Y4;      \
	VADDPS    Y2, Y4, Y4;      \
	VADDPS    Y3, Y4, Y4;      \
	VSUBPS    Y4, Y4, Y4;      \
	VADDPS    Y4, Y3, Y3;      \
	VCMPPS    $7, Y4, Y4, Y4;  \
	VMOVMSKPS Y4, AX;          \
	MOVB      AX, 8(DX)(CX*1); \
	GROW(0, Y0);               \
	GROW(1, Y1);               \
	GROW(2, Y2);               \
	STORE4(Y0, Y1, Y2, Y3, SI, 0, 16)

// FETCH asks for the two cache lines that a step will want one block later. The processor's own prefetching stops at
// every 4 KiB, which a column reaches in four blocks.
#define FETCH(p, size) \
	PREFETCHT0 (64*size)(p); \
	PREFETCHT0 (64*size+64)(p)

// STREAM_LINE copies a cache line from behind DI to as far behind AX, past the caches.
#define STREAM_LINE(at) \
	VMOVUPS  (at-384)(DI), Y0; \
	VMOVUPS  (at-352)(DI), Y1; \
	VMOVNTPS Y0, (at-384)(AX); \
	VMOVNTPS Y1, (at-352)(AX)

// STREAM_STEP streams the matrices of the step before, if AX is not nil. CX counts the steps.
// A step behind, their stores have landed, and the memory works while the next step computes.
#define STREAM_STEP(skip) \
	TESTQ  AX, AX;      \
	JZ     skip;        \
	IMUL3Q $384, CX, BX; \
	ADDQ   BX, AX;      \
	TESTQ  CX, CX;      \
	JZ     skip;        \
	STREAM_LINE(0);     \
	STREAM_LINE(64);    \
	STREAM_LINE(128);   \
	STREAM_LINE(192);   \
	STREAM_LINE(256);   \
	STREAM_LINE(320);   \
skip:

TEXT ·composeVector(SB), NOSPLIT, $448-80
	MOVQ out+0(FP), DX
	MOVQ matrices+8(FP), DI
	MOVQ spheres+16(FP), SI
	MOVQ position+24(FP), R8
	MOVQ rotation+32(FP), R9
	MOVQ scale+40(FP), R10
	MOVQ meshes+48(FP), R11
	MOVQ bounds+56(FP), R12
	MOVQ n+64(FP), R13
	SHRQ $3, R13
	XORQ CX, CX
	ALIGN_FRAME
	BEGIN_SUMMARY

step:
	FETCH(R8, 12)
	FETCH(R9, 16)
	POSITIONS
	OWN_BOUNDS
	MOVQ stream+72(FP), AX
	STREAM_STEP(streamed)
	ROTATE
	FETCH(R10, 12)
	FETCH(SI, 16)
	PREFETCHT0 256(R11)
	SCALE

	// An odd number of negative scales mirrors.
	VXORPS    Y0, Y1, Y3
	VXORPS    Y2, Y3, Y3
	VMOVMSKPS Y3, AX
	MOVB      AX, 0(DX)(CX*1)

	// Y3 is the radius: the mesh's times the largest scale.
	VBROADCASTSS MAGNITUDE, Y3
	VANDPS       Y3, Y0, Y0
	VANDPS       Y3, Y1, Y1
	VANDPS       Y3, Y2, Y2
	VMAXPS       Y0, Y1, Y3
	VMAXPS       Y3, Y2, Y3
	VMULPS       RADIUS, Y3, Y3

	CENTERS
	STORE_MATRICES
	STORE_SPHERES

	ADDQ $384, DI
	ADDQ $128, SI
	ADDQ $96, R8
	ADDQ $128, R9
	ADDQ $96, R10
	ADDQ $32, R11
	INCQ CX
	CMPQ CX, R13
	JB   step

	MOVQ stream+72(FP), AX
	STREAM_STEP(finished)
	END_SUMMARY
	VZEROUPPER
	RET

// SPOILT gathers x - x of each matrix's first entry, which is 0 unless its rotation is none.
#define SPOILT RADIUS

TEXT ·matricesVector(SB), NOSPLIT, $448-49
	MOVQ matrices+0(FP), DI
	MOVQ position+8(FP), R8
	MOVQ rotation+16(FP), R9
	MOVQ scale+24(FP), R10
	MOVQ n+32(FP), R13
	SHRQ $3, R13
	XORQ CX, CX
	ALIGN_FRAME
	VXORPS  Y3, Y3, Y3
	VMOVUPS Y3, SPOILT

step:
	FETCH(R8, 12)
	FETCH(R9, 16)
	POSITIONS
	MOVQ stream+40(FP), AX
	STREAM_STEP(streamed)
	ROTATE
	FETCH(R10, 12)
	SCALE
	VSUBPS  Y4, Y4, Y3
	VORPS   SPOILT, Y3, Y3
	VMOVUPS Y3, SPOILT
	STORE_MATRICES
	ADDQ $384, DI
	ADDQ $96, R8
	ADDQ $128, R9
	ADDQ $96, R10
	INCQ CX
	CMPQ CX, R13
	JB   step

	VPTEST Y3, Y3
	SETEQ  sound+48(FP)
	MOVQ   stream+40(FP), AX
	STREAM_STEP(finished)
	VZEROUPPER
	RET

// LOAD_ROW reads a row of eight matrices from DI, and puts its last column in the frame.
#define LOAD_ROW(row, a, b, c) \
	LOAD_HALVES((16*row)(DI), (16*row+192)(DI), a);       \
	LOAD_HALVES((16*row+48)(DI), (16*row+240)(DI), b);    \
	LOAD_HALVES((16*row+96)(DI), (16*row+288)(DI), c);    \
	LOAD_HALVES((16*row+144)(DI), (16*row+336)(DI), Y13); \
	TRANSPOSE(a, b, c, Y13);                              \
	VMOVUPS Y13, POSITION(row)

#define MINOR(a, b, c, d, out) \
	VMULPS a, b, out; \
	TERM(VSUBPS, c, d, out)

// DISC is the far edge of one of Gershgorin's discs, for a column and its products with the two others.
#define DISC(x, y, z, first, second, out) \
	DOT(x, y, z, x, y, z, out); \
	VADDPS first, out, out;     \
	VADDPS second, out, out

// Shifted by these, each bit of a byte becomes the sign of its lane.
DATA toSigns<>+0(SB)/8, $0x0000001e0000001f
DATA toSigns<>+8(SB)/8, $0x0000001c0000001d
DATA toSigns<>+16(SB)/8, $0x0000001a0000001b
DATA toSigns<>+24(SB)/8, $0x0000001800000019
GLOBL toSigns<>(SB), RODATA|NOPTR, $32

TEXT ·boundVector(SB), NOSPLIT, $448-56
	MOVQ out+0(FP), DX
	MOVQ matrices+8(FP), DI
	MOVQ spheres+16(FP), SI
	MOVQ meshes+24(FP), R11
	MOVQ bounds+32(FP), R12
	MOVQ keep+40(FP), R8
	MOVQ n+48(FP), R13
	SHRQ $3, R13
	XORQ CX, CX
	ALIGN_FRAME
	BEGIN_SUMMARY

step:
	OWN_BOUNDS
	LOAD_ROW(0, Y4, Y5, Y6)
	LOAD_ROW(1, Y7, Y8, Y9)
	LOAD_ROW(2, Y10, Y11, Y12)

	// A negative determinant mirrors.
	MINOR(Y8, Y12, Y9, Y11, Y0)
	MINOR(Y9, Y10, Y7, Y12, Y1)
	MINOR(Y7, Y11, Y8, Y10, Y2)
	DOT(Y0, Y1, Y2, Y4, Y5, Y6, Y3)
	VXORPS    Y0, Y0, Y0
	VCMPPS    $1, Y0, Y3, Y3
	VMOVMSKPS Y3, AX
	MOVB      AX, 0(DX)(CX*1)

	// Y3 is the radius: the mesh's times the stretch.
	DOT(Y4, Y7, Y10, Y5, Y8, Y11, Y0)
	DOT(Y4, Y7, Y10, Y6, Y9, Y12, Y1)
	DOT(Y5, Y8, Y11, Y6, Y9, Y12, Y2)
	VBROADCASTSS MAGNITUDE, Y3
	VANDPS       Y3, Y0, Y0
	VANDPS       Y3, Y1, Y1
	VANDPS       Y3, Y2, Y2
	DISC(Y4, Y7, Y10, Y0, Y1, Y3)
	DISC(Y5, Y8, Y11, Y0, Y2, Y13)
	VMAXPS       Y3, Y13, Y3
	DISC(Y6, Y9, Y12, Y1, Y2, Y13)
	VMAXPS       Y3, Y13, Y3
	VSQRTPS      Y3, Y3
	VMULPS       RADIUS, Y3, Y3

	// Some keep the radius that they have.
	LOAD4(SI, Y0, Y1, Y2, Y13)
	VMOVQ        R8, X0
	VPBROADCASTD X0, Y0
	VPSLLVD      toSigns<>(SB), Y0, Y0
	VBLENDVPS    Y0, Y13, Y3, Y3

	CENTERS
	STORE_SPHERES

	ADDQ $384, DI
	ADDQ $128, SI
	ADDQ $32, R11
	SHRQ $8, R8
	INCQ CX
	CMPQ CX, R13
	JB   step

	END_SUMMARY
	VZEROUPPER
	RET

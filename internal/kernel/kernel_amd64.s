//go:build !purego

#include "textflag.h"

// The kernels take eight objects a step. Objects 0 to 3 go in the low half of each register and
// 4 to 7 in the high half, so that turning structures into columns never crosses the halves.

DATA constants<>+0(SB)/4, $0x3f800000  // 1
DATA constants<>+4(SB)/4, $0x40000000  // 2
DATA constants<>+8(SB)/4, $0x7fffffff  // all but the sign
DATA constants<>+12(SB)/4, $0x7f7fffff // the largest float
DATA constants<>+16(SB)/4, $0xff7fffff // the smallest
DATA constants<>+20(SB)/4, $0x80000000 // the sign
GLOBL constants<>(SB), RODATA|NOPTR, $24

#define ONE constants<>+0(SB)
#define TWO constants<>+4(SB)
#define MAGNITUDE constants<>+8(SB)
#define LARGEST constants<>+12(SB)
#define SMALLEST constants<>+16(SB)
#define SIGN constants<>+20(SB)

// TRANSPOSE turns four rows into four columns in each half. It clobbers Y14 and Y15.
#define TRANSPOSE(a, b, c, d) \
	VUNPCKLPS b, a, Y14;      \
	VUNPCKHPS b, a, b;        \
	VUNPCKLPS d, c, Y15;      \
	VUNPCKHPS d, c, d;        \
	VSHUFPS   $0x44, Y15, Y14, a; \
	VSHUFPS   $0x44, d, b, c; \
	VSHUFPS   $0xee, d, b, d; \
	VSHUFPS   $0xee, Y15, Y14, b

#define LOAD_HALVES(low, high, y) \
	VBROADCASTF128 low, y; \
	VINSERTF128    $1, high, y, y

#define STORE_HALVES(y, low, high) \
	VEXTRACTF128 $0, y, low; \
	VEXTRACTF128 $1, y, high

// LOAD4 reads eight vectors of four floats as four columns.
#define LOAD4(p, a, b, c, d) \
	LOAD_HALVES(0(p), 64(p), a);  \
	LOAD_HALVES(16(p), 80(p), b); \
	LOAD_HALVES(32(p), 96(p), c); \
	LOAD_HALVES(48(p), 112(p), d); \
	TRANSPOSE(a, b, c, d)

// LOAD3 reads eight vectors of three floats as three columns. It clobbers Y14 and Y15.
#define LOAD3(p, x, y, z) \
	LOAD_HALVES(0(p), 48(p), x);  \
	LOAD_HALVES(16(p), 64(p), y); \
	LOAD_HALVES(32(p), 80(p), z); \
	VSHUFPS $0x9e, z, y, Y14;     \
	VSHUFPS $0x49, y, x, Y15;     \
	VSHUFPS $0x8c, Y14, x, x;     \
	VSHUFPS $0xd8, Y14, Y15, y;   \
	VSHUFPS $0xcd, z, Y15, z

// STORE4 writes four columns as eight vectors, the first at bytes past p and the rest stride apart.
#define STORE4(a, b, c, d, p, at, stride) \
	TRANSPOSE(a, b, c, d); \
	STORE_HALVES(a, (at+0*stride)(p), (at+4*stride)(p)); \
	STORE_HALVES(b, (at+1*stride)(p), (at+5*stride)(p)); \
	STORE_HALVES(c, (at+2*stride)(p), (at+6*stride)(p)); \
	STORE_HALVES(d, (at+3*stride)(p), (at+7*stride)(p))

// LOAD_BOUNDS reads the bounds of objects i and i+4.
#define LOAD_BOUNDS(i, y) \
	MOVL (4*i)(R11), AX;    \
	MOVL (4*i+16)(R11), BX; \
	SHLQ $4, AX;            \
	SHLQ $4, BX;            \
	LOAD_HALVES((R12)(AX*1), (R12)(BX*1), y)

// composeVector's frame: the box so far, eight wide, then what doesn't fit in registers.
#define LOW(axis) (32*axis)(SP)
#define HIGH(axis) (96+32*axis)(SP)
#define CENTER(axis) (192+32*axis)(SP)
#define POSITION(axis) (288+32*axis)(SP)
#define RADIUS 384(SP)

// ROW finishes a row of the matrices, and with it one coordinate of the spheres' centres.
#define ROW(row, a, b, c, center) \
	VMOVUPS     POSITION(row), Y13; \
	VMOVUPS     CENTER(0), center;  \
	VFMADD213PS Y13, a, center;     \
	VFMADD231PS CENTER(1), b, center; \
	VFMADD231PS CENTER(2), c, center; \
	STORE4(a, b, c, Y13, DI, 16*row, 48)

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

TEXT ·composeVector(SB), NOSPLIT, $416-72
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
	MOVQ $0, 0(DX)
	MOVQ $0, 8(DX)
	XORQ CX, CX
	VBROADCASTSS LARGEST, Y0
	VBROADCASTSS SMALLEST, Y1
	VMOVUPS Y0, LOW(0)
	VMOVUPS Y0, LOW(1)
	VMOVUPS Y0, LOW(2)
	VMOVUPS Y1, HIGH(0)
	VMOVUPS Y1, HIGH(1)
	VMOVUPS Y1, HIGH(2)

step:
	LOAD3(R8, Y0, Y1, Y2)
	VMOVUPS Y0, POSITION(0)
	VMOVUPS Y1, POSITION(1)
	VMOVUPS Y2, POSITION(2)
	LOAD_BOUNDS(0, Y0)
	LOAD_BOUNDS(1, Y1)
	LOAD_BOUNDS(2, Y2)
	LOAD_BOUNDS(3, Y3)
	TRANSPOSE(Y0, Y1, Y2, Y3)
	VMOVUPS Y0, CENTER(0)
	VMOVUPS Y1, CENTER(1)
	VMOVUPS Y2, CENTER(2)
	VMOVUPS Y3, RADIUS

	// Y0 to Y3 are w, x, y, z. Y13 to Y15 become x, y, z times 2/|q|².
	LOAD4(R9, Y0, Y1, Y2, Y3)
	VMULPS       Y0, Y0, Y4
	VFMADD231PS  Y1, Y1, Y4
	VFMADD231PS  Y2, Y2, Y4
	VFMADD231PS  Y3, Y3, Y4
	VBROADCASTSS TWO, Y5
	VDIVPS       Y4, Y5, Y4
	VMULPS       Y4, Y1, Y13
	VMULPS       Y4, Y2, Y14
	VMULPS       Y4, Y3, Y15

	// Y4 to Y12 are the rotation matrix, row by row.
	VMULPS       Y13, Y2, Y5  // xy
	VMOVAPS      Y5, Y7
	VFNMADD231PS Y15, Y0, Y5  // xy - wz
	VFMADD231PS  Y15, Y0, Y7  // xy + wz
	VMULPS       Y13, Y3, Y6  // xz
	VMOVAPS      Y6, Y10
	VFMADD231PS  Y14, Y0, Y6  // xz + wy
	VFNMADD231PS Y14, Y0, Y10 // xz - wy
	VMULPS       Y14, Y3, Y9  // yz
	VMOVAPS      Y9, Y11
	VFNMADD231PS Y13, Y0, Y9  // yz - wx
	VFMADD231PS  Y13, Y0, Y11 // yz + wx
	VBROADCASTSS ONE, Y4
	VMOVAPS      Y4, Y8
	VFNMADD231PS Y14, Y2, Y4  // 1 - yy
	VFNMADD231PS Y13, Y1, Y8  // 1 - xx
	VMOVAPS      Y4, Y12
	VFNMADD231PS Y15, Y3, Y4  // 1 - yy - zz
	VFNMADD231PS Y15, Y3, Y8  // 1 - xx - zz
	VFNMADD231PS Y13, Y1, Y12 // 1 - xx - yy

	LOAD3(R10, Y0, Y1, Y2)
	VMULPS Y0, Y4, Y4
	VMULPS Y1, Y5, Y5
	VMULPS Y2, Y6, Y6
	VMULPS Y0, Y7, Y7
	VMULPS Y1, Y8, Y8
	VMULPS Y2, Y9, Y9
	VMULPS Y0, Y10, Y10
	VMULPS Y1, Y11, Y11
	VMULPS Y2, Y12, Y12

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
	VMAXPS       Y2, Y3, Y3
	VMULPS       RADIUS, Y3, Y3

	ROW(0, Y4, Y5, Y6, Y0)
	ROW(1, Y7, Y8, Y9, Y1)
	ROW(2, Y10, Y11, Y12, Y2)

	// sum - sum is 0 for a finite sphere, and otherwise a NaN that spoils the radius.
	VADDPS    Y0, Y1, Y4
	VADDPS    Y2, Y3, Y5
	VADDPS    Y4, Y5, Y4
	VSUBPS    Y4, Y4, Y4
	VADDPS    Y4, Y3, Y3
	VCMPPS    $7, Y4, Y4, Y4
	VMOVMSKPS Y4, AX
	MOVB      AX, 8(DX)(CX*1)

	GROW(0, Y0)
	GROW(1, Y1)
	GROW(2, Y2)
	STORE4(Y0, Y1, Y2, Y3, SI, 0, 16)

	ADDQ $384, DI
	ADDQ $128, SI
	ADDQ $96, R8
	ADDQ $128, R9
	ADDQ $96, R10
	ADDQ $32, R11
	INCQ CX
	CMPQ CX, R13
	JB   step

	REDUCE(VMINPS, LOW(0), LOW(1), LOW(2))
	VMOVUPS X0, 16(DX)
	REDUCE(VMAXPS, HIGH(0), HIGH(1), HIGH(2))
	VMOVUPS X0, 28(DX)
	VZEROUPPER
	RET

TEXT ·cullVector(SB), NOSPLIT, $0-32
	MOVQ   spheres+0(FP), SI
	MOVQ   planes+8(FP), DI
	MOVQ   count+16(FP), R8
	XORQ   DX, DX
	XORQ   CX, CX
	VXORPS Y7, Y7, Y7

step:
	LOAD4(SI, Y0, Y1, Y2, Y3)
	VBROADCASTSS LARGEST, Y4 // The least distance inside any plane.
	MOVQ         DI, R9
	MOVQ         R8, BX

plane:
	VBROADCASTSS 12(R9), Y5
	VBROADCASTSS 0(R9), Y6
	VFMADD231PS  Y6, Y0, Y5
	VBROADCASTSS 4(R9), Y6
	VFMADD231PS  Y6, Y1, Y5
	VBROADCASTSS 8(R9), Y6
	VFMADD231PS  Y6, Y2, Y5
	VMINPS       Y5, Y4, Y4
	ADDQ         $16, R9
	DECQ         BX
	JNZ          plane

	VADDPS    Y3, Y4, Y4
	VCMPPS    $13, Y7, Y4, Y4 // >= 0
	VMOVMSKPS Y4, AX
	SHLQ      CX, AX
	ORQ       AX, DX
	ADDQ      $128, SI
	ADDQ      $8, CX
	CMPQ      CX, $64
	JB        step

	MOVQ DX, ret+24(FP)
	VZEROUPPER
	RET

// TERM adds or subtracts a product, unfused, as the plain form does.
#define TERM(op, a, b, sum) \
	VMULPS a, b, Y12; \
	op     Y12, sum, sum

TEXT ·turnVector(SB), NOSPLIT, $0-24
	MOVQ rotations+0(FP), DI
	MOVQ steps+8(FP), SI
	MOVQ n+16(FP), CX

step:
	LOAD4(DI, Y0, Y1, Y2, Y3)
	LOAD4(SI, Y4, Y5, Y6, Y7)
	VMULPS Y0, Y4, Y8
	TERM(VSUBPS, Y1, Y5, Y8)
	TERM(VSUBPS, Y2, Y6, Y8)
	TERM(VSUBPS, Y3, Y7, Y8)
	VMULPS Y0, Y5, Y9
	TERM(VADDPS, Y1, Y4, Y9)
	TERM(VADDPS, Y2, Y7, Y9)
	TERM(VSUBPS, Y3, Y6, Y9)
	VMULPS Y0, Y6, Y10
	TERM(VADDPS, Y2, Y4, Y10)
	TERM(VADDPS, Y3, Y5, Y10)
	TERM(VSUBPS, Y1, Y7, Y10)
	VMULPS Y0, Y7, Y11
	TERM(VADDPS, Y3, Y4, Y11)
	TERM(VADDPS, Y1, Y6, Y11)
	TERM(VSUBPS, Y2, Y5, Y11)
	VMULPS Y8, Y8, Y0
	TERM(VADDPS, Y9, Y9, Y0)
	TERM(VADDPS, Y10, Y10, Y0)
	TERM(VADDPS, Y11, Y11, Y0)
	VSQRTPS      Y0, Y0
	VBROADCASTSS ONE, Y1
	VDIVPS       Y0, Y1, Y0
	VMULPS       Y0, Y8, Y8
	VMULPS       Y0, Y9, Y9
	VMULPS       Y0, Y10, Y10
	VMULPS       Y0, Y11, Y11
	STORE4(Y8, Y9, Y10, Y11, DI, 0, 16)
	ADDQ $128, DI
	ADDQ $128, SI
	SUBQ $8, CX
	JNZ  step
	VZEROUPPER
	RET

TEXT ·lerpVector(SB), NOSPLIT, $0-36
	MOVQ         out+0(FP), DI
	MOVQ         a+8(FP), SI
	MOVQ         b+16(FP), DX
	MOVQ         n+24(FP), CX
	VBROADCASTSS t+32(FP), Y2
	XORQ         AX, AX

step:
	VMOVUPS (SI)(AX*4), Y0
	VMOVUPS (DX)(AX*4), Y1
	VSUBPS  Y0, Y1, Y1
	VMULPS  Y2, Y1, Y1
	VADDPS  Y1, Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JB      step
	VZEROUPPER
	RET

TEXT ·lerpRotationsVector(SB), NOSPLIT, $0-28
	MOVQ         out+0(FP), DI
	MOVQ         a+8(FP), SI
	MOVQ         b+16(FP), DX
	VBROADCASTSS t+24(FP), Y4
	VBROADCASTSS ONE, Y5
	VSUBPS       Y4, Y5, Y5
	VBROADCASTSS SIGN, Y6
	XORQ         AX, AX

step:
	VMOVUPS   (SI)(AX*1), Y0
	VMOVUPS   (DX)(AX*1), Y1
	VMULPS    Y0, Y1, Y2
	VPERMILPS $0xb1, Y2, Y3
	VADDPS    Y3, Y2, Y2
	VPERMILPS $0x4e, Y2, Y3
	VADDPS    Y3, Y2, Y2 // The dot product, in every lane.
	VANDPS    Y6, Y2, Y2
	VXORPS    Y4, Y2, Y2 // t, with its sign.
	VMULPS    Y5, Y0, Y0
	VMULPS    Y2, Y1, Y1
	VADDPS    Y1, Y0, Y0
	VMOVUPS   Y0, (DI)(AX*1)
	ADDQ      $32, AX
	CMPQ      AX, $1024
	JB        step
	VZEROUPPER
	RET

#define MUL_ROW(row, sum) \
	VBROADCASTSS (16*row+12)(SI), sum; \
	VBLENDPS     $7, X7, sum, sum;     \
	VBROADCASTSS (16*row+0)(SI), X6;   \
	VFMADD231PS  X6, X0, sum;          \
	VBROADCASTSS (16*row+4)(SI), X6;   \
	VFMADD231PS  X6, X1, sum;          \
	VBROADCASTSS (16*row+8)(SI), X6;   \
	VFMADD231PS  X6, X2, sum

TEXT ·mulVector(SB), NOSPLIT, $0-24
	MOVQ    out+0(FP), DI
	MOVQ    left+8(FP), SI
	MOVQ    right+16(FP), DX
	VMOVUPS 0(DX), X0
	VMOVUPS 16(DX), X1
	VMOVUPS 32(DX), X2
	VXORPS  X7, X7, X7
	MUL_ROW(0, X3)
	MUL_ROW(1, X4)
	MUL_ROW(2, X5)
	VMOVUPS X3, 0(DI)
	VMOVUPS X4, 16(DI)
	VMOVUPS X5, 32(DI)
	RET

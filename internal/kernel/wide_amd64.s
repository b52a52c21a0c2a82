//go:build !purego

#include "textflag.h"
#include "vector_amd64.h"

// The AVX-512 form of Compose takes sixteen objects a step. Element 4i+k of a column is object 4k+i, so that whole
// registers of structures turn into columns within their quarters. The masks come out in that order too.

// Which of the 48 floats of sixteen vectors go in the columns x, y and z.
DATA axes<>+0(SB)/8, $0x271b0f0324180c00
DATA axes<>+8(SB)/8, $0x2d2115092a1e1206
DATA axes<>+16(SB)/8, $0x281c100425190d01
DATA axes<>+24(SB)/8, $0x2e22160a2b1f1307
DATA axes<>+32(SB)/8, $0x291d1105261a0e02
DATA axes<>+40(SB)/8, $0x2f23170b2c201408
GLOBL axes<>(SB), RODATA|NOPTR, $48

// Which of the 48 floats of three rows of four matrices go in each of their three cache lines.
DATA lines<>+0(SB)/8, $0x1312111003020100
DATA lines<>+8(SB)/8, $0x0706050423222120
DATA lines<>+16(SB)/8, $0x2726252417161514
DATA lines<>+24(SB)/8, $0x1b1a19180b0a0908
DATA lines<>+32(SB)/8, $0x0f0e0d0c2b2a2928
DATA lines<>+40(SB)/8, $0x2f2e2d2c1f1e1d1c
GLOBL lines<>(SB), RODATA|NOPTR, $48

// PICKER readies a row of those tables. The mask has the elements that come from the third register.
#define PICKER(table, third, indices, mask) \
	VPMOVZXBD table, indices; \
	MOVL      third, AX;      \
	KMOVW     AX, mask

// PICK takes sixteen of the floats of a, b and c.
#define PICK(a, b, c, indices, mask, out) \
	VMOVAPS   indices, out; \
	VPERMI2PS b, a, out;    \
	VPERMPS   c, indices, mask, out

#define WIDE_TRANSPOSE(a, b, c, d) \
	VUNPCKLPS b, a, Z14;          \
	VUNPCKHPS b, a, b;            \
	VUNPCKLPS d, c, Z15;          \
	VUNPCKHPS d, c, d;            \
	VSHUFPS   $0x44, Z15, Z14, a; \
	VSHUFPS   $0x44, d, b, c;     \
	VSHUFPS   $0xee, d, b, d;     \
	VSHUFPS   $0xee, Z15, Z14, b

// LOAD_LINE also asks for the line that the next block has in its place.
#define LOAD_LINE(p, line, size, z) \
	VMOVUPS    (64*line)(p), z; \
	PREFETCHT0 (64*line+64*size)(p)

#define WIDE_LOAD3(p, x, y, z) \
	LOAD_LINE(p, 0, 12, Z13);        \
	LOAD_LINE(p, 1, 12, Z14);        \
	LOAD_LINE(p, 2, 12, Z15);        \
	PICK(Z13, Z14, Z15, Z26, K1, x); \
	PICK(Z13, Z14, Z15, Z27, K2, y); \
	PICK(Z13, Z14, Z15, Z28, K3, z)

#define MESH(i) \
	MOVL (4*(i))(R11), AX; \
	SHLQ $4, AX

// FOUR_BOUNDS reads the bounds of objects i to i+3.
#define FOUR_BOUNDS(i, z) \
	MESH(i);                            \
	VBROADCASTF32X4 (R12)(AX*1), z;     \
	MESH(i+1);                          \
	VINSERTF32X4 $1, (R12)(AX*1), z, z; \
	MESH(i+2);                          \
	VINSERTF32X4 $2, (R12)(AX*1), z, z; \
	MESH(i+3);                          \
	VINSERTF32X4 $3, (R12)(AX*1), z, z

#define WIDE_TERM(a, b, sum) \
	VMULPS a, b, Z15; \
	VADDPS Z15, sum, sum

// WIDE_PAIR is PAIR of compose_amd64.s.
#define WIDE_PAIR(a, b, c, sum, difference) \
	VMULPS a, b, Z4;    \
	VMULPS c, Z0, Z8;   \
	VADDPS Z8, Z4, sum; \
	VSUBPS Z8, Z4, difference

// CENTER is one coordinate of the spheres' centres, whose own are in Z16 to Z18.
#define CENTER(a, b, c, position, out) \
	VMULPS a, Z16, out;     \
	WIDE_TERM(b, Z17, out); \
	WIDE_TERM(c, Z18, out); \
	VADDPS position, out, out

// WIDEN grows the box by the spheres. A NaN in Z15 loses.
#define WIDEN(center, low, high) \
	VSUBPS Z19, center, Z15; \
	VMINPS low, Z15, low;    \
	VADDPS Z19, center, Z15; \
	VMAXPS high, Z15, high

// FOUR_MATRICES writes three whole cache lines, in order.
#define FOUR_MATRICES(store, i, a, b, c) \
	PICK(a, b, c, Z29, K4, Z13);  \
	PICK(a, b, c, Z30, K5, Z14);  \
	PICK(a, b, c, Z31, K6, Z15);  \
	store Z13, (48*i)(DI);        \
	store Z14, (48*i+64)(DI);     \
	store Z15, (48*i+128)(DI)

#define MATRICES(store) \
	FOUR_MATRICES(store, 0, Z4, Z7, Z10); \
	FOUR_MATRICES(store, 4, Z5, Z8, Z11); \
	FOUR_MATRICES(store, 8, Z6, Z9, Z12); \
	FOUR_MATRICES(store, 12, Z0, Z1, Z2)

#define STORE_SPHERES(line, z) \
	VMOVUPS    z, (64*line)(SI); \
	PREFETCHT0 (64*line+1024)(SI)

// FOLD makes X0 the least or the greatest of each of three columns.
#define FOLD(op, x, y, z) \
	VMOVAPS z, Z0;               \
	WIDE_TRANSPOSE(x, y, z, Z0); \
	op x, y, y;                  \
	op z, Z0, Z0;                \
	op y, Z0, Z0;                \
	VEXTRACTF64X4 $1, Z0, Y1;    \
	op Y1, Y0, Y0;               \
	VEXTRACTF128 $1, Y0, X1;     \
	op X1, X0, X0

TEXT ·composeWide(SB), NOSPLIT, $0-65
	MOVQ    out+0(FP), DX
	MOVQ    matrices+8(FP), DI
	MOVQ    spheres+16(FP), SI
	MOVQ    position+24(FP), R8
	MOVQ    rotation+32(FP), R9
	MOVQ    scale+40(FP), R10
	MOVQ    meshes+48(FP), R11
	MOVQ    bounds+56(FP), R12
	MOVBQZX stream+64(FP), R13
	XORQ    CX, CX
	PICKER(axes<>+0(SB), $0xc888, Z26, K1)
	PICKER(axes<>+16(SB), $0xc888, Z27, K2)
	PICKER(axes<>+32(SB), $0xcc88, Z28, K3)
	PICKER(lines<>+0(SB), $0x0f00, Z29, K4)
	PICKER(lines<>+16(SB), $0x00f0, Z30, K5)
	PICKER(lines<>+32(SB), $0xf00f, Z31, K6)

	// Z20 to Z25 are the box so far.
	VBROADCASTSS LARGEST, Z20
	VBROADCASTSS LARGEST, Z21
	VBROADCASTSS LARGEST, Z22
	VBROADCASTSS SMALLEST, Z23
	VBROADCASTSS SMALLEST, Z24
	VBROADCASTSS SMALLEST, Z25

step:
	// Z0 to Z3 are w, x, y, z. Z13 to Z15 become x, y, z times 2/|q|².
	LOAD_LINE(R9, 0, 16, Z0)
	LOAD_LINE(R9, 1, 16, Z1)
	LOAD_LINE(R9, 2, 16, Z2)
	LOAD_LINE(R9, 3, 16, Z3)
	WIDE_TRANSPOSE(Z0, Z1, Z2, Z3)
	VMULPS       Z0, Z0, Z4
	WIDE_TERM(Z1, Z1, Z4)
	WIDE_TERM(Z2, Z2, Z4)
	WIDE_TERM(Z3, Z3, Z4)
	VBROADCASTSS TWO, Z5
	VDIVPS       Z4, Z5, Z4

	FOUR_BOUNDS(0, Z16)
	FOUR_BOUNDS(4, Z17)
	FOUR_BOUNDS(8, Z18)
	FOUR_BOUNDS(12, Z19)
	PREFETCHT0 256(R11)
	WIDE_TRANSPOSE(Z16, Z17, Z18, Z19)

	// Z4 to Z12 are the rotation matrix, row by row.
	VMULPS       Z4, Z1, Z13
	VMULPS       Z4, Z2, Z14
	VMULPS       Z4, Z3, Z15
	WIDE_PAIR(Z13, Z2, Z15, Z7, Z5)
	WIDE_PAIR(Z13, Z3, Z14, Z6, Z10)
	WIDE_PAIR(Z14, Z3, Z13, Z11, Z9)
	VMULPS       Z13, Z1, Z1
	VMULPS       Z14, Z2, Z2
	VMULPS       Z15, Z3, Z3
	VBROADCASTSS ONE, Z0
	VSUBPS       Z2, Z0, Z4
	VSUBPS       Z3, Z4, Z4
	VSUBPS       Z1, Z0, Z0
	VSUBPS       Z3, Z0, Z8
	VSUBPS       Z2, Z0, Z12

	WIDE_LOAD3(R10, Z0, Z1, Z2)
	VMULPS Z0, Z4, Z4
	VMULPS Z1, Z5, Z5
	VMULPS Z2, Z6, Z6
	VMULPS Z0, Z7, Z7
	VMULPS Z1, Z8, Z8
	VMULPS Z2, Z9, Z9
	VMULPS Z0, Z10, Z10
	VMULPS Z1, Z11, Z11
	VMULPS Z2, Z12, Z12

	// An odd number of negative scales mirrors.
	VMOVAPS    Z0, Z3
	VPTERNLOGD $0x96, Z1, Z2, Z3
	VPMOVD2M   Z3, K7
	KMOVW      K7, 0(DX)(CX*2)

	// Z19 is the radius: the mesh's times the largest scale.
	VANDPS.BCST MAGNITUDE, Z0, Z0
	VANDPS.BCST MAGNITUDE, Z1, Z1
	VANDPS.BCST MAGNITUDE, Z2, Z2
	VMAXPS      Z0, Z1, Z3
	VMAXPS      Z3, Z2, Z3
	VMULPS      Z3, Z19, Z19

	WIDE_LOAD3(R8, Z0, Z1, Z2)
	CENTER(Z4, Z5, Z6, Z0, Z3)
	CENTER(Z7, Z8, Z9, Z1, Z13)
	CENTER(Z10, Z11, Z12, Z2, Z14)
	VMOVAPS Z14, Z18

	// sum - sum is 0 for a finite sphere, and otherwise a NaN that spoils the radius.
	VADDPS Z3, Z13, Z15
	VADDPS Z18, Z15, Z15
	VADDPS Z19, Z15, Z15
	VSUBPS Z15, Z15, Z15
	VADDPS Z15, Z19, Z19
	VCMPPS $7, Z15, Z15, K7
	KMOVW  K7, 8(DX)(CX*2)

	WIDEN(Z3, Z20, Z23)
	WIDEN(Z13, Z21, Z24)
	WIDEN(Z18, Z22, Z25)
	WIDE_TRANSPOSE(Z3, Z13, Z18, Z19)
	STORE_SPHERES(0, Z3)
	STORE_SPHERES(1, Z13)
	STORE_SPHERES(2, Z18)
	STORE_SPHERES(3, Z19)

	WIDE_TRANSPOSE(Z4, Z5, Z6, Z0)
	WIDE_TRANSPOSE(Z7, Z8, Z9, Z1)
	WIDE_TRANSPOSE(Z10, Z11, Z12, Z2)
	TESTQ R13, R13
	JZ    cached
	MATRICES(VMOVNTPS)
	JMP   next

cached:
	MATRICES(VMOVUPS)

next:
	ADDQ $768, DI
	ADDQ $256, SI
	ADDQ $192, R8
	ADDQ $256, R9
	ADDQ $192, R10
	ADDQ $64, R11
	INCQ CX
	CMPQ CX, $4
	JB   step

	FOLD(VMINPS, Z20, Z21, Z22)
	VMOVUPS X0, 16(DX)
	FOLD(VMAXPS, Z23, Z24, Z25)
	VMOVUPS X0, 28(DX)
	VZEROUPPER
	RET

#define WIDE_LESS(a, b, sum) \
	VMULPS a, b, Z15; \
	VSUBPS Z15, sum, sum

// TURN_LINE reads four rotations and their steps, and asks for lines that come later.
#define TURN_LINE(at, rotations, steps) \
	VMOVUPS    at(DX), rotations; \
	VMOVUPS    at(SI), steps;     \
	PREFETCHT0 (at+2048)(DX);     \
	PREFETCHT0 (at+2048)(SI);     \
	PREFETCH_TO_WRITE(at+2048)

TEXT ·turnWide(SB), NOSPLIT, $0-32
	MOVQ         out+0(FP), DI
	MOVQ         rotations+8(FP), DX
	MOVQ         steps+16(FP), SI
	MOVQ         n+24(FP), CX
	VBROADCASTSS ONE, Z16

step:
	TURN_LINE(0, Z0, Z4)
	TURN_LINE(64, Z1, Z5)
	TURN_LINE(128, Z2, Z6)
	TURN_LINE(192, Z3, Z7)
	WIDE_TRANSPOSE(Z0, Z1, Z2, Z3)
	WIDE_TRANSPOSE(Z4, Z5, Z6, Z7)
	VMULPS Z0, Z4, Z8
	WIDE_LESS(Z1, Z5, Z8)
	WIDE_LESS(Z2, Z6, Z8)
	WIDE_LESS(Z3, Z7, Z8)
	VMULPS Z0, Z5, Z9
	WIDE_TERM(Z1, Z4, Z9)
	WIDE_TERM(Z2, Z7, Z9)
	WIDE_LESS(Z3, Z6, Z9)
	VMULPS Z0, Z6, Z10
	WIDE_TERM(Z2, Z4, Z10)
	WIDE_TERM(Z3, Z5, Z10)
	WIDE_LESS(Z1, Z7, Z10)
	VMULPS Z0, Z7, Z11
	WIDE_TERM(Z3, Z4, Z11)
	WIDE_TERM(Z1, Z6, Z11)
	WIDE_LESS(Z2, Z5, Z11)
	VMULPS Z8, Z8, Z0
	WIDE_TERM(Z9, Z9, Z0)
	WIDE_TERM(Z10, Z10, Z0)
	WIDE_TERM(Z11, Z11, Z0)
	VSQRTPS Z0, Z0
	VDIVPS  Z0, Z16, Z0
	VMULPS  Z0, Z8, Z8
	VMULPS  Z0, Z9, Z9
	VMULPS  Z0, Z10, Z10
	VMULPS  Z0, Z11, Z11
	WIDE_TRANSPOSE(Z8, Z9, Z10, Z11)
	VMOVUPS Z8, 0(DI)
	VMOVUPS Z9, 64(DI)
	VMOVUPS Z10, 128(DI)
	VMOVUPS Z11, 192(DI)
	ADDQ    $256, DI
	ADDQ    $256, DX
	ADDQ    $256, SI
	SUBQ    $16, CX
	JNZ     step
	VZEROUPPER
	RET

//go:build !purego

#include "textflag.h"
#include "vector_amd64.h"

// ROWS multiplies rows of the left matrix, one in each half of a register, by the right one in r0 to r2.
// Adding -0 leaves every number as it is, so only the last column gains the left's.
#define ROWS(rows, r0, r1, r2, zeros, term, sum) \
	VSHUFPS  $0x00, rows, rows, sum;  \
	VMULPS   r0, sum, sum;            \
	VSHUFPS  $0x55, rows, rows, term; \
	VMULPS   r1, term, term;          \
	VADDPS   term, sum, sum;          \
	VSHUFPS  $0xaa, rows, rows, term; \
	VMULPS   r2, term, term;          \
	VADDPS   term, sum, sum;          \
	VBLENDPS $0x77, zeros, rows, term; \
	VADDPS   term, sum, sum

// MULTIPLY sets the matrix at DI to that at SI times that at DX. Y7 holds -0.
#define MULTIPLY \
	VBROADCASTF128 0(DX), Y0;         \
	VBROADCASTF128 16(DX), Y1;        \
	VBROADCASTF128 32(DX), Y2;        \
	VMOVUPS        0(SI), Y3;         \
	VMOVUPS        32(SI), X4;        \
	ROWS(Y3, Y0, Y1, Y2, Y7, Y8, Y5); \
	ROWS(X4, X0, X1, X2, X7, X8, X6); \
	VMOVUPS        Y5, 0(DI);         \
	VMOVUPS        X6, 32(DI)

TEXT ·mulVector(SB), NOSPLIT, $0-24
	MOVQ         out+0(FP), DI
	MOVQ         left+8(FP), SI
	MOVQ         right+16(FP), DX
	VBROADCASTSS SIGN, Y7
	MULTIPLY
	VZEROUPPER
	RET

// MATRIX turns an index of a Product into an address.
#define MATRIX(index) \
	LEAQ (index)(index*2), index; \
	SHLQ $4, index;               \
	ADDQ R8, index

TEXT ·multiplyVector(SB), NOSPLIT, $0-24
	MOVQ         matrices+0(FP), R8
	MOVQ         products+8(FP), R9
	MOVQ         n+16(FP), CX
	VBROADCASTSS SIGN, Y7

product:
	MOVWQZX 0(R9), DI
	MOVWQZX 2(R9), SI
	MOVWQZX 4(R9), DX
	MATRIX(DI)
	MATRIX(DX)
	CMPL    SI, $0xffff
	JEQ     alone
	MATRIX(SI)
	MULTIPLY

next:
	ADDQ $6, R9
	DECQ CX
	JNZ  product
	VZEROUPPER
	RET

alone:
	VMOVUPS 0(DX), Y5
	VMOVUPS 32(DX), X6
	VMOVUPS Y5, 0(DI)
	VMOVUPS X6, 32(DI)
	JMP     next

//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func unpackVector(out *plane, data *byte, at, end, count int, header uint32, choices widths, recipes *[9]groupRecipe) int
TEXT ·unpackVector(SB), NOSPLIT, $0-64
	MOVQ out+0(FP), DI
	MOVQ data+8(FP), R12
	MOVQ at+16(FP), SI
	MOVQ end+24(FP), R8
	MOVQ count+32(FP), CX
	MOVL header+40(FP), R9
	MOVL choices+44(FP), R10
	MOVQ recipes+48(FP), R11
	ADDQ R12, SI
	ADDQ R12, R8
	MOVL $0x0f0f0f0f, AX
	VMOVD AX, X7
	VPBROADCASTD X7, X7

group:
	CMPQ SI, R8
	JHI  done
	LEAL (R9*8), AX
	ANDL $24, AX
	SHRL $2, R9
	SHRXL AX, R10, AX
	MOVBLZX AX, AX
	IMUL3Q $groupRecipe__size, AX, BX
	ADDQ R11, BX

	// X0 gets the fields' values, and X1 is -1 where they escape.
	VMOVDQU (SI), X0
	VPSHUFB groupRecipe_source(BX), X0, X0
	VPAND groupRecipe_field(BX), X0, X0
	VPCMPEQB groupRecipe_escape(BX), X0, X1
	VPSRLW $4, X0, X2
	VPOR X2, X0, X0
	VPAND X7, X0, X0
	VMOVDQU groupRecipe_values(BX), X2
	VPSHUFB X0, X2, X0

	// The number of escapes before each one is the place of its whole byte.
	VPSLLDQ $1, X1, X2
	VPADDB X1, X2, X2
	VPSLLDQ $2, X2, X3
	VPADDB X3, X2, X2
	VPSLLDQ $4, X2, X3
	VPADDB X3, X2, X2
	VPSLLDQ $8, X2, X3
	VPADDB X3, X2, X2
	VPSUBB X2, X1, X2
	MOVQ groupRecipe_wholesAt(BX), AX
	VMOVDQU (SI)(AX*1), X3
	VPSHUFB X2, X3, X3
	VPBLENDVB X1, X3, X0, X0
	VMOVDQU X0, (DI)

	MOVQ (SI), AX
	ADDQ groupRecipe_least(BX), SI
	MOVQ groupRecipe_shift1(BX), DX
	SHRXQ DX, AX, DX
	ANDQ DX, AX
	MOVQ groupRecipe_shift2(BX), DX
	SHRXQ DX, AX, DX
	ANDQ groupRecipe_lowest(BX), AX
	ANDQ DX, AX
	POPCNTQ AX, AX
	ADDQ AX, SI

	ADDQ $16, DI
	DECQ CX
	JNZ  group

done:
	SUBQ R12, SI
	MOVQ SI, ret+56(FP)
	RET

// TRANSPOSE turns a group of each plane into 16 words: 0 to 3 and 8 to 11 in Y0, and the others in Y1.
// The last plane is read from 16 bytes early, so that no load passes its end.
#define TRANSPOSE \
	VPERMQ $0x10, (SI), Y0 \
	VPERMQ $0x10, 256(SI), Y1 \
	VPERMQ $0x10, 512(SI), Y2 \
	VPERMQ $0x32, 752(SI), Y3 \
	VPUNPCKLBW Y1, Y0, Y1 \
	VPUNPCKLBW Y3, Y2, Y2 \
	VPUNPCKLWD Y2, Y1, Y0 \
	VPUNPCKHWD Y2, Y1, Y1

#define UNZIGZAG(Y, SUBTRACT) \
	VPAND Y8, Y, Y2 \
	SUBTRACT Y2, Y10, Y2 \
	VPSRLW $1, Y, Y \
	VPAND Y9, Y, Y \
	VPXOR Y2, Y, Y

#define ROTATE(Y) \
	VPSRLD X8, Y, Y2 \
	VPSLLD X9, Y, Y \
	VPOR Y2, Y, Y

#define RUNNING(Y, JOIN) \
	VPSLLDQ $4, Y, Y2 \
	JOIN Y2, Y, Y \
	VPSLLDQ $8, Y, Y2 \
	JOIN Y2, Y, Y

#define SCATTER(X) \
	VMOVD X, (DI) \
	VPEXTRD $1, X, (DI)(DX*1) \
	VPEXTRD $2, X, (DI)(DX*2) \
	VPEXTRD $3, X, (DI)(BX*1) \
	LEAQ (DI)(DX*4), DI

// FINISH joins each of the 16 words to those before it and to Y7, which holds the value so far in every word.
#define FINISH(JOIN) \
	RUNNING(Y0, JOIN) \
	RUNNING(Y1, JOIN) \
	VPSHUFD $0xff, Y0, Y2 \
	JOIN Y2, Y1, Y1 \
	VPSHUFD $0xff, Y1, Y2 \
	VPERM2I128 $0x08, Y2, Y2, Y3 \
	JOIN Y3, Y2, Y2 \
	JOIN Y7, Y3, Y3 \
	JOIN Y3, Y0, Y0 \
	JOIN Y3, Y1, Y1 \
	VPERMQ $0xff, Y2, Y2 \
	JOIN Y2, Y7, Y7 \
	VEXTRACTI128 $1, Y0, X2 \
	VEXTRACTI128 $1, Y1, X3 \
	SCATTER(X0) \
	SCATTER(X1) \
	SCATTER(X2) \
	SCATTER(X3) \
	ADDQ $16, SI \
	DECQ CX

#define SPREAD(value, X, Y) \
	MOVL value, AX \
	VMOVD AX, X \
	VPBROADCASTD X, Y

// func accumulateVector(out *byte, stride int, planes *[channelSize]plane, groups int, value, method uint32) uint32
TEXT ·accumulateVector(SB), NOSPLIT, $0-44
	MOVQ out+0(FP), DI
	MOVQ stride+8(FP), DX
	MOVQ planes+16(FP), SI
	MOVQ groups+24(FP), CX
	MOVL value+32(FP), R8
	SPREAD(R8, X7, Y7)
	MOVL method+36(FP), R8
	LEAQ (DX)(DX*2), BX
	VPXOR Y10, Y10, Y10
	CMPL R8, $const_byShorts
	JEQ  shorts
	JHI  rotated
	SPREAD($0x01010101, X8, Y8)
	SPREAD($0x7f7f7f7f, X9, Y9)

nextBytes:
	TRANSPOSE
	UNZIGZAG(Y0, VPSUBB)
	UNZIGZAG(Y1, VPSUBB)
	FINISH(VPADDB)
	JNZ nextBytes
	JMP done

shorts:
	SPREAD($0x00010001, X8, Y8)
	SPREAD($0x7fff7fff, X9, Y9)

nextShorts:
	TRANSPOSE
	UNZIGZAG(Y0, VPSUBW)
	UNZIGZAG(Y1, VPSUBW)
	FINISH(VPADDW)
	JNZ nextShorts
	JMP done

rotated:
	SHRL $4, R8
	VMOVD R8, X8
	MOVL $32, AX
	SUBL R8, AX
	VMOVD AX, X9

nextRotated:
	TRANSPOSE
	ROTATE(Y0)
	ROTATE(Y1)
	FINISH(VPXOR)
	JNZ nextRotated

done:
	VMOVD X7, AX
	MOVL AX, ret+40(FP)
	VZEROUPPER
	RET

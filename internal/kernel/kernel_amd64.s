//go:build !purego

#include "textflag.h"
#include "vector_amd64.h"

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
	VBROADCASTSS 0(R9), Y8
	VBROADCASTSS 4(R9), Y9
	VBROADCASTSS 8(R9), Y10
	VBROADCASTSS 12(R9), Y11
	DOT(Y8, Y9, Y10, Y0, Y1, Y2, Y5)
	VADDPS       Y11, Y5, Y5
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

TEXT ·turnVector(SB), NOSPLIT, $0-24
	MOVQ rotations+0(FP), DI
	MOVQ steps+8(FP), SI
	MOVQ n+16(FP), CX

step:
	PREFETCHT0 2048(DI)
	PREFETCHT0 2112(DI)
	PREFETCHT0 2048(SI)
	PREFETCHT0 2112(SI)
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

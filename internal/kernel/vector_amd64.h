// The kernels take eight objects a step. Objects 0 to 3 go in the low half of each register and
// 4 to 7 in the high half, so that turning structures into columns never crosses the halves.
// No multiplication is fused, so each gives the bits of its plain twin.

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

// PREFETCH_TO_WRITE is PREFETCHW at(DI), which the assembler lacks. It takes the line from a core that has read it.
#define PREFETCH_TO_WRITE(at) \
	BYTE $0x0f; BYTE $0x0d; BYTE $0x8f; LONG $(at)

// TERM adds or subtracts a product. It clobbers Y15.
#define TERM(op, a, b, sum) \
	VMULPS a, b, Y15; \
	op     Y15, sum, sum

// DOT sums three products. It clobbers Y15.
#define DOT(ax, ay, az, bx, by, bz, sum) \
	VMULPS ax, bx, sum;         \
	TERM(VADDPS, ay, by, sum); \
	TERM(VADDPS, az, bz, sum)

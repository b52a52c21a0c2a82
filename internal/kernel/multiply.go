package kernel

import (
	"math"

	"github.com/weft/weft/internal/geom"
)

// Mul sets out to left × right. It may be either of them.
func Mul(out, left, right *geom.Affine) {
	if vector {
		mulVector(out, left, right)
		return
	}
	out.Mul(left, right)
}

// Product is one Mul, by indices into a list of matrices.
type Product struct{ Out, Left, Right uint16 }

// Alone is the Left of a Product that is a copy of its Right.
const Alone = math.MaxUint16

// Multiply works out products in order, so each may use those before it. Every index must be in range.
func Multiply(matrices []geom.Affine, products []Product) {
	if vector && len(products) > 0 {
		multiplyVector(&matrices[0], &products[0], len(products))
		return
	}
	multiplyPlain(matrices, products)
}

func multiplyPlain(matrices []geom.Affine, products []Product) {
	for _, p := range products {
		if p.Left == Alone {
			matrices[p.Out] = matrices[p.Right]
		} else {
			matrices[p.Out].Mul(&matrices[p.Left], &matrices[p.Right])
		}
	}
}

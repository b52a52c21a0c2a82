package draws

import (
	"fmt"
	"math"
	"strconv"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// grouped writes 1234567 as 1,234,567.
func grouped(n int) string { return message.NewPrinter(language.English).Sprint(n) }

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return grouped(n) + " " + noun + "s"
}

// figure writes a measurement to three digits, and never beyond a thousandth.
func figure(value float64) string {
	decimals := 3
	for bound := 1.0; decimals > 0 && math.Abs(value) >= bound; bound *= 10 {
		decimals--
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}

func rate(perSecond float64) string {
	switch {
	case perSecond >= 1e6:
		return figure(perSecond/1e6) + "M"
	case perSecond >= 1e3:
		return figure(perSecond/1e3) + "k"
	}
	return fmt.Sprintf("%.0f", perSecond)
}

// roughly rounds an estimate down to two digits, which is all that it deserves.
func roughly(estimate float64) int {
	n, unit := int(estimate), 1
	for n/unit >= 100 {
		unit *= 10
	}
	return n / unit * unit
}

func signedPercent(fraction float64) string { return fmt.Sprintf("%+.1f%%", 100*fraction) }

package viewer

import (
	"fmt"
	"slices"
	"strconv"
)

// findVariant takes a name or an index.
func findVariant(names []string, wanted string) (int, error) {
	if index := slices.Index(names, wanted); index >= 0 || wanted == "" {
		return index, nil
	}
	if index, err := strconv.Atoi(wanted); err == nil && index >= 0 && index < len(names) {
		return index, nil
	}
	if len(names) == 0 {
		return none, fmt.Errorf("has no variant %q, nor any other", wanted)
	}
	return none, fmt.Errorf("has no variant %q; it has %.40q", wanted, names[:min(len(names), 50)])
}

func (v *viewer) wear(variant int) {
	name := ""
	v.variant = variant
	if variant != none {
		name = v.variants[variant]
	}
	v.SetVariant(v.root, name)
}

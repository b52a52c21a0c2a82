package main

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/spf13/cobra"

	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

// value is a flag that a function parses. form is what help shows in place of a type.
type value struct {
	form, text string
	set        func(string) error
}

func (v *value) Type() string   { return v.form }
func (v *value) String() string { return v.text }

func (v *value) Set(text string) error {
	v.text = text
	return v.set(text)
}

// parsed returns a flag that stores what parse makes of its text.
func parsed[T any](into *T, form string, parse func(string) (T, error)) *value {
	return &value{form: form, set: func(text string) (err error) {
		*into, err = parse(text)
		return err
	}}
}

// optional is parsed for a value that stays nil unless the flag is given.
func optional[T any](into **T, form string, parse func(string) (T, error)) *value {
	return parsed(into, form, func(text string) (*T, error) {
		v, err := parse(text)
		return &v, err
	})
}

// listOf returns a flag of values between commas. Giving it again adds to the list.
func listOf[T any](into *[]T, form string, parse func(string) (T, error)) *value {
	return &value{form: form, set: func(text string) error {
		for part := range strings.SplitSeq(text, ",") {
			item, err := parse(part)
			if err != nil {
				return fmt.Errorf("%q: %w", part, err)
			}
			*into = append(*into, item)
		}
		return nil
	}}
}

// choice adds a flag whose value is the index of one of some names.
func choice[T ~uint8 | ~int](command *cobra.Command, name, help string, set func(T), names ...string) {
	list := strings.Join(names, ", ")
	command.Flags().Var(&value{form: "NAME", set: func(text string) error {
		i := slices.Index(names, strings.ToLower(text))
		if i < 0 {
			return errors.New("choose from " + list)
		}
		set(T(i))
		return nil
	}}, name, fmt.Sprintf("%s: %s (default %s)", help, list, names[0]))
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)) // The flag exists, once.
}

// between returns a parser of numbers from low to high, both included.
func between[T int | float32 | float64](low, high T) func(string) (T, error) {
	return func(text string) (T, error) {
		number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		switch any(low).(type) {
		case int:
			if number != math.Trunc(number) {
				return 0, errors.New("it must be a whole number")
			}
		case float32:
			number = float64(float32(number)) // As the bounds are rounded, or 0.1 would be below a low of 0.1.
		}
		if err != nil || !(number >= float64(low) && number <= float64(high)) {
			return 0, fmt.Errorf("it must be a number from %v to %v", low, high)
		}
		return T(number), nil
	}
}

func parseSize(text string) (image.Point, error) {
	width, height, _ := strings.Cut(strings.ToLower(text), "x")
	x, xErr := strconv.Atoi(width)
	y, yErr := strconv.Atoi(height)
	if xErr != nil || yErr != nil || x < 1 || y < 1 {
		return image.Point{}, errors.New("a size is like 1280x720")
	}
	return image.Pt(x, y), nil
}

// parsePlace keeps 64 bits, which a place on a map needs.
func parsePlace(text string) (v mgl64.Vec3, err error) {
	parts := strings.Split(text, ",")
	for i := 0; i < len(v) && len(parts) == len(v) && err == nil; i++ {
		v[i], err = between(-1e18, 1e18)(parts[i])
	}
	if err != nil || len(parts) != len(v) {
		return v, errors.New("it must be three numbers, like 1,2.5,-3")
	}
	return v, nil
}

func rounded(v *mgl64.Vec3) *mgl32.Vec3 {
	if v == nil {
		return nil
	}
	return &mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])}
}

func parseDirection(text string) (mgl32.Vec3, error) {
	exact, err := parsePlace(text)
	v := *rounded(&exact)
	if err == nil && v.Len() == 0 {
		err = errors.New("a direction cannot be zero")
	}
	return v, err
}

func parseBackground(text string) (mgl32.Vec4, error) {
	if text == "transparent" {
		return mgl32.Vec4{}, nil
	}
	digits := strings.TrimPrefix(text, "#")
	hex, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 6 {
		return mgl32.Vec4{}, errors.New("a colour is six hex digits, like 304060, or transparent")
	}
	return scene.SRGB(uint32(hex)), nil
}

func parseDegrees(text string) (float32, error) {
	degrees, err := between[float32](0.01, 179)(text)
	return mgl32.DegToRad(degrees), err
}

func parseScale(text string) (float32, error) {
	if text == "auto" {
		return render.AutoScale, nil
	}
	scale, err := between[float32](0.1, 1)(text)
	if err != nil {
		return 0, fmt.Errorf("%w, or auto", err)
	}
	return scale, nil
}

// parseTurn returns radians.
func parseTurn(text string) (float32, error) {
	degrees, err := between[float32](-360, 360)(text)
	return mgl32.DegToRad(degrees), err
}

func parseBudget(text string) (time.Duration, error) {
	budget, err := time.ParseDuration(text)
	if err != nil || budget <= 0 {
		return 0, errors.New("it must be a positive duration with a unit, like 90s or 5m")
	}
	return budget, nil
}

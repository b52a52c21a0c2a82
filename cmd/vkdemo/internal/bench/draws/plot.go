package draws

import (
	"fmt"
	"image/color"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/weft/weft/internal/terminal"
)

// Sizes in points.
const (
	plotWidth, plotHeight = 700, 340
	legendWidth           = 150
	legendRow             = 16
	margin                = 10
)

// palette is Okabe and Ito's, which colour-blind readers can tell apart.
var palette = []color.RGBA{
	{0x00, 0x72, 0xb2, 0xff}, {0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x9e, 0x73, 0xff},
	{0xcc, 0x79, 0xa7, 0xff}, {0xe6, 0x9f, 0x00, 0xff}, {0x56, 0xb4, 0xe9, 0xff},
}

// A chart has logarithmic axes, on which proportional cost and perfect scaling are straight lines.
type chart struct {
	title, xLabel, yLabel string
	curves                []curve
	guide                 func(x float64) float64 // a reference line
	guideName             string
}

type curve struct {
	name          string
	colour, style int
	plotter.XYs
	plotter.YErrors
}

// WriteSVG writes the main plot: frame time against objects, for the first scene.
func (r *Report) WriteSVG(w io.Writer) error {
	svg, err := r.charts()[0].svg()
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, svg)
	return err
}

func (r *Report) charts() []chart {
	var charts []chart
	workload := func(results []Result) series {
		return series{scene: results[0].Scene, stateEvery: results[0].StateEvery}
	}
	for _, modes := range groupBy(bySeries(r.Results), workload) {
		charts = append(charts, frameChart(modes))
		// Direct mode is the one whose recording the workers share.
		direct := max(0, slices.IndexFunc(modes, func(results []Result) bool { return results[0].Mode == "direct" }))
		if speedup := speedupChart(modes[direct]); len(speedup.curves) > 0 {
			charts = append(charts, speedup)
		}
	}
	for i := range charts {
		if r.Settings.RecordOnly {
			charts[i].title += " (record only)"
		}
	}
	return charts
}

func frameChart(modes [][]Result) chart {
	first := modes[0][0]
	c := chart{
		title:  "Frame time: " + terminal.Printable(first.Scene) + stateChanges(first.StateEvery),
		xLabel: "objects", yLabel: "median frame, ms",
		guide: func(float64) float64 { return sixtyHertz }, guideName: "60 Hz",
	}
	for colour, results := range modes {
		for style, sizes := range groupBy(results, func(r Result) int { return r.Workers }) {
			line := curve{name: terminal.Printable(sizes[0].Mode) + ", " + count(sizes[0].Workers, "worker"), colour: colour, style: style}
			for _, r := range sizes {
				line.XYs = append(line.XYs, plotter.XY{X: float64(r.Objects), Y: r.Frame.Median})
				line.YErrors = append(line.YErrors, struct{ Low, High float64 }{
					max(0, r.Frame.Median-r.Frame.Low), max(0, r.Frame.High-r.Frame.Median),
				})
			}
			c.curves = append(c.curves, line)
		}
	}
	return c
}

func speedupChart(results []Result) chart {
	c := chart{
		title:  "Speed-up: " + results[0].series().String(),
		xLabel: "workers", yLabel: "times as fast as one worker",
		guide: func(workers float64) float64 { return workers }, guideName: "perfect scaling",
	}
	for colour, size := range groupBy(results, func(r Result) int { return r.Objects }) {
		if size[0].Workers != 1 || len(size) == 1 {
			continue
		}
		line := curve{name: count(size[0].Objects, "object"), colour: colour}
		for _, r := range size {
			line.XYs = append(line.XYs, plotter.XY{X: float64(r.Workers), Y: size[0].Frame.Median / r.Frame.Median})
		}
		c.curves = append(c.curves, line)
	}
	return c
}

// svg returns an <svg> element, which serves as a file and inside a page alike.
func (c chart) svg() (string, error) {
	p := plot.New()
	legend := plot.NewLegend()
	c.style(p, &legend)
	var measured []int
	for _, curve := range c.curves {
		if err := curve.addTo(p, &legend); err != nil {
			return "", fmt.Errorf("plotting %s: %w", curve.name, err)
		}
		for _, point := range curve.XYs {
			measured = append(measured, int(point.X))
		}
	}
	var ticks plot.ConstantTicks
	for _, x := range ascending(measured) {
		ticks = append(ticks, plot.Tick{Value: float64(x), Label: grouped(x)})
	}
	p.X.Tick.Marker, p.Y.Tick.Marker = ticks, plot.TickerFunc(roundTicks)

	// The slack also gives a lone point an axis of some length.
	p.X.Min, p.X.Max = p.X.Min/1.08, p.X.Max*1.08
	guide := &plotter.Line{
		XYs:       plotter.XYs{{X: p.X.Min, Y: c.guide(p.X.Min)}, {X: p.X.Max, Y: c.guide(p.X.Max)}},
		LineStyle: draw.LineStyle{Color: color.Gray{Y: 0x70}, Width: 1, Dashes: []vg.Length{1, 3}},
	}
	p.Add(guide)
	legend.Add(c.guideName, guide)
	p.Y.Min, p.Y.Max = p.Y.Min/1.15, p.Y.Max*1.15

	canvas := vgsvg.New(plotWidth, vg.Length(max(plotHeight, legendRow*(len(c.curves)+4))))
	whole := draw.New(canvas)
	whole.SetColor(color.White) // A page may be dark.
	whole.Fill(whole.Path())
	p.Draw(draw.Crop(whole, margin, -legendWidth-margin, margin, -margin))
	legend.Draw(draw.Crop(whole, plotWidth-legendWidth, 0, 0, -3*margin))
	var document strings.Builder
	if _, err := canvas.WriteTo(&document); err != nil {
		return "", err
	}
	_, element, _ := strings.Cut(document.String(), "<svg")
	// Arial has Liberation Sans's measurements, and most systems have one of the two.
	return "<svg" + strings.ReplaceAll(element, "font-family:Liberation Sans", "font-family:Liberation Sans,Arial,sans-serif"), nil
}

func (c chart) style(p *plot.Plot, legend *plot.Legend) {
	sans := func(size font.Length) font.Font {
		return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
	}
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = c.title, c.xLabel, c.yLabel
	p.Title.TextStyle.Font, p.Title.Padding = sans(13), margin
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Scale = plot.LogScale{}
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = sans(11), sans(10)
		axis.Label.Padding, axis.Padding, axis.Tick.Length = 6, 0, 4
	}
	legend.TextStyle.Font = sans(10)
	legend.Top = true
	legend.Left = true
	legend.Padding = 5
	legend.ThumbnailWidth = 30
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 0xe4}, color.Gray{Y: 0xe4}
	p.Add(grid)
}

func (c curve) addTo(p *plot.Plot, legend *plot.Legend) error {
	line, points, err := plotter.NewLinePoints(c.XYs)
	if err != nil {
		return err
	}
	colour := palette[c.colour%len(palette)]
	shapes := []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}, draw.CrossGlyph{}}
	line.LineStyle = draw.LineStyle{Color: colour, Width: 1.5, Dashes: plotutil.Dashes(c.style)}
	points.GlyphStyle = draw.GlyphStyle{Color: colour, Radius: 2.5, Shape: shapes[c.style%len(shapes)]}
	p.Add(line, points)
	legend.Add(c.name, line, points)
	if c.YErrors == nil {
		return nil
	}
	bars, err := plotter.NewYErrorBars(c)
	if err != nil {
		return err
	}
	bars.Color = colour
	p.Add(bars)
	return nil
}

// roundTicks marks a logarithmic axis at round numbers, more of them the less it spans.
func roundTicks(low, high float64) []plot.Tick {
	steps := []string{"1"}
	switch span := high / low; {
	case span < 6:
		steps = []string{"1", "1.2", "1.5", "2", "2.5", "3", "4", "5", "6", "8"}
	case span < 500:
		steps = []string{"1", "2", "5"}
	}
	var ticks []plot.Tick
	for power := int(math.Floor(math.Log10(low))); power <= int(math.Log10(high)); power++ {
		for _, step := range steps {
			// Parsing gives the nearest float to 0.3, where multiplying would not.
			if value, _ := strconv.ParseFloat(fmt.Sprintf("%se%d", step, power), 64); low <= value && value <= high {
				ticks = append(ticks, plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'f', -1, 64)})
			}
		}
	}
	return ticks
}

package draws

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/weft/weft/internal/terminal"
)

//go:embed report.html
var page string

// WriteHTML writes the whole report as one page that loads nothing else.
func (r *Report) WriteHTML(w io.Writer) error {
	layout, err := template.New("report").Parse(page)
	if err != nil {
		return err
	}
	var plots []template.HTML
	for _, chart := range r.charts() {
		svg, err := chart.svg()
		if err != nil {
			return err
		}
		plots = append(plots, template.HTML(svg)) // The plotting library has escaped its text.
	}
	detail := func(s stage) string {
		return fmt.Sprintf("%s\n%s-%s\np99 %s", figure(s.Median), figure(s.Low), figure(s.High), figure(s.P99))
	}
	return layout.Execute(w, map[string]any{
		"Subtitle":   strings.TrimSpace("weft "+terminal.Printable(r.Environment.Version)) + ", " + r.Started.UTC().Format("2006-01-02 15:04 UTC"),
		"Conditions": r.conditions(),
		"Caveats":    r.caveats(),
		"Plots":      plots,
		"Sections":   r.sections(detail),
	})
}

package rules

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const root = "../../.."

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func goBlocks(text string) (blocks []string) {
	for _, match := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(text, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

func TestTheFirstProgramIsTheHelloExample(t *testing.T) {
	blocks := goBlocks(read(t, root+"/README.md"))
	if len(blocks) == 0 || !strings.HasSuffix(read(t, root+"/examples/hello/main.go"), blocks[0]) {
		t.Error("the README's first program is not the end of examples/hello/main.go")
	}
}

// What the guide's snippets take as given.
const guidePreamble = `package guide
import ("context"; "fmt"; "image"; "os"; "github.com/go-gl/mathgl/mgl32"; "MODULEgltf"; "MODULEjob"; "MODULErender"; "MODULEscene")
var (
	ctx context.Context; s *scene.Scene; t *scene.Tick; tick func(*scene.Tick) error
	mesh *scene.Mesh; picture image.Image; player scene.Object; objects []scene.Object; velocities []mgl32.Vec3
	loading *job.Future[*scene.Model]; r *render.Renderer; stats render.Stats; addedAt int64; level scene.Object
	texture *scene.Texture; ship scene.Object; positions []mgl32.Vec3
)
`

// goOn runs a go command on a package that exists only in an overlay.
func goOn(t *testing.T, files map[string]string, command ...string) ([]byte, error) {
	folder, replace := t.TempDir(), map[string]string{}
	save := func(name string, data []byte) string {
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	for name, source := range files {
		virtual, _ := filepath.Abs("snippets/" + name)
		replace[virtual] = save(name, []byte(source))
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": replace})
	command = append(command, "-overlay", save("overlay.json", overlay), "./snippets")
	return exec.CommandContext(t.Context(), "go", command...).CombinedOutput()
}

func TestTheTutorialCompiles(t *testing.T) {
	blocks := goBlocks(read(t, root+"/docs/tutorial.md"))
	files := map[string]string{"game.go": blocks[0], "main.go": blocks[1], "check.go": blocks[2]}
	if out, err := goOn(t, files, "list", "-export"); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}

func TestTheGuideCompiles(t *testing.T) {
	var blocks []string
	for _, page := range []string{"guide", "materials", "effects", "simulation"} {
		blocks = append(blocks, goBlocks(read(t, root+"/docs/"+page+".md"))...)
	}
	source := strings.ReplaceAll(guidePreamble, "MODULE", module)
	for _, block := range blocks {
		source += fmt.Sprintf("func _() error {\n%s\nreturn nil\n}\n", block)
	}
	// Snippets leave their results unused, so the build fails; it must fail for nothing else.
	out, _ := goOn(t, map[string]string{"guide.go": source}, "build", "-gcflags=-e")
	unused := 0
	for line := range strings.Lines(string(out)) {
		if strings.Contains(line, "declared and not used") {
			unused++
		} else if !strings.HasPrefix(line, "#") {
			t.Error(line)
		}
	}
	if unused == 0 {
		t.Errorf("the compiler did not see the %d snippets", len(blocks))
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob(root + "/docs/*.md")
	readme := read(t, root+"/README.md")
	for _, page := range append(pages, root+"/README.md") {
		if name := "docs/" + filepath.Base(page); name != "docs/README.md" && !strings.Contains(readme, name) {
			t.Errorf("the README doesn't list %s", name)
		}
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(read(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if link[2] != "" && !strings.Contains(strings.ToLower(strings.ReplaceAll(read(t, target), "'", "")), "# "+strings.ReplaceAll(link[2], "-", " ")) {
				t.Errorf("%s links to %s, which has no heading %s", page, target, link[2])
			}
		}
	}
}

package rules

import (
	"go/ast"
	goparser "go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"slices"
	"testing"
)

const mostValues = 3

// crowding says why a node does more than one thing, or returns "".
func crowding(node ast.Node) string {
	var values []ast.Expr
	switch node := node.(type) {
	case *ast.AssignStmt:
		values = node.Rhs
	case *ast.ValueSpec:
		values = node.Values
	case *ast.IfStmt:
		if node.Init != nil && !feeds(node.Init, node.Cond) {
			return "the condition does not read what the statement before it sets: give that statement its own line"
		}
	}
	if len(values) > mostValues {
		return "four or more values are set at once: give them their own lines"
	}
	return ""
}

// feeds reports whether the condition reads each value that the statement sets. Of one call's results, one is enough.
func feeds(statement ast.Stmt, condition ast.Expr) bool {
	read := map[string]bool{}
	for node := range ast.Preorder(condition) {
		if expression, ok := node.(ast.Expr); ok {
			read[types.ExprString(expression)] = true
		}
	}
	isRead := func(e ast.Expr) bool { return read[types.ExprString(e)] }
	switch statement := statement.(type) {
	case *ast.IncDecStmt:
		return isRead(statement.X)
	case *ast.AssignStmt:
		if len(statement.Rhs) == 1 {
			return slices.ContainsFunc(statement.Lhs, isRead)
		}
		return !slices.ContainsFunc(statement.Lhs, func(e ast.Expr) bool { return !isRead(e) })
	}
	return false
}

func TestALineDoesOneThing(t *testing.T) {
	files := token.NewFileSet()
	err := filepath.WalkDir("../../..", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Base(path) == filepath.Base(release) { // Its files never change.
			return fs.SkipDir
		}
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		file, err := goparser.ParseFile(files, path, nil, goparser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if why := crowding(node); why != "" {
				t.Errorf("%s: %s", files.Position(node.Pos()), why)
			}
		}
		return nil
	})
	if err != nil || files.Base() == 1 {
		t.Fatalf("the sources were not read: %v", err)
	}
}

func TestCrowdedLinesAreToldFromPlainOnes(t *testing.T) {
	for line, want := range map[string]bool{
		"if value, err := f(); err != nil {}": false,
		"if a.count++; a.count > 1 {}":        false,
		"if a, b := f(), g(); a < b {}":       false,
		"a, b, c, d := f()":                   false,
		"a, b, c = b, c, a":                   false,
		"if f(); done {}":                     true,
		"if a.b = 1; a.c {}":                  true,
		"if a, b := f(), g(); a {}":           true,
		"if a {} else if count++; b {}":       true,
		"a, b, c, d = 1, 2, 3, 4":             true,
		"const a, b, c, d = 1, 2, 3, 4":       true,
	} {
		function, err := goparser.ParseExpr("func() {" + line + "}")
		if err != nil {
			t.Fatal(err)
		}
		got := slices.ContainsFunc(slices.Collect(ast.Preorder(function)), func(n ast.Node) bool { return crowding(n) != "" })
		if got != want {
			t.Errorf("%s is crowded: %t, want %t", line, got, want)
		}
	}
}

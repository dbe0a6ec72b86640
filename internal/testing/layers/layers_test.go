package layers

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/storage"
)

const module = "github.com/minesweeper/minesweeper/"

// sources parses the Go files in and below a folder of the module, tests apart.
func sources(t *testing.T, folder string) map[string]*ast.File {
	t.Helper()
	files, root := map[string]*ast.File{}, filepath.Join("..", "..", "..")
	err := filepath.WalkDir(filepath.Join(root, folder), func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			name, _ := filepath.Rel(root, path)
			files[filepath.ToSlash(name)], err = parser.ParseFile(token.NewFileSet(), path, nil, 0)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("no source in %s: %v", folder, err)
	}
	return files
}

// names lists what a file takes from other packages, as "package.Name".
func names(file *ast.File) (used []string) {
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if from, ok := selector.X.(*ast.Ident); ok {
				used = append(used, from.Name+"."+selector.Sel.Name)
			}
		}
	}
	return used
}

func TestImportsPointOneWay(t *testing.T) {
	for folder, forbidden := range map[string][]string{
		"engine":                {"bot", "render", "storage", "internal/"},
		"storage":               {"bot", "render", "internal/play", "internal/testing"},
		"internal/play":         {"bot", "render", "internal/web", "internal/words", "internal/testing"},
		"internal/read":         {"bot", "render", "storage", "internal/play", "internal/web", "internal/words", "internal/testing"},
		"internal/web":          {"bot", "internal/testing"},
		"internal/words":        {"bot", "render", "internal/web"},
		"internal/support":      {"bot", "engine", "render", "storage", "internal/play"},
		"internal/testing":      {"bot"},
		"bot":                   {"internal/web", "internal/standin", "internal/testing"},
		"bot/internal/delivery": {"engine", "storage", "internal/play"},
	} {
		for name, file := range sources(t, folder) {
			for _, imported := range file.Imports {
				path := strings.Trim(imported.Path.Value, `"`)
				if slices.ContainsFunc(forbidden, func(prefix string) bool { return strings.HasPrefix(path, module+prefix) }) {
					t.Errorf("%s imports %s", name, path)
				}
			}
		}
	}
}

func TestDrawingCodeCannotReachAStoredGame(t *testing.T) {
	secrets := []string{
		"storage.Store", "storage.Open", "storage.OpenReadOnly", "storage.Game", "storage.Race", "match.Preset",
		"match.Match", "match.Record", "match.Heat", "match.Restore",
	}
	for folder, forbidden := range map[string][]string{
		"bot/internal/screen":    append(secrets, "play.Service", "play.New"),
		"internal/words/narrate": append(secrets, "play.Service", "play.New"),
		"render":                 secrets,
	} {
		for name, file := range sources(t, folder) {
			for _, used := range names(file) {
				if slices.Contains(forbidden, used) {
					t.Errorf("%s uses %s", name, used)
				}
			}
		}
	}
}

// holdsSecret gives the path to a part of a type that could hold hidden mines, or "".
func holdsSecret(of reflect.Type) string {
	secret := []reflect.Type{reflect.TypeFor[engine.Layout](), reflect.TypeFor[engine.Game](), reflect.TypeFor[match.Match](),
		reflect.TypeFor[match.Record](), reflect.TypeFor[match.Heat]()}
	switch kind := of.Kind(); {
	case of == reflect.TypeFor[time.Time]():
	case slices.Contains(secret, of), kind == reflect.Interface, kind == reflect.Func, kind == reflect.Chan, kind == reflect.Map:
		return of.String()
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Array:
		return holdsSecret(of.Elem())
	case kind == reflect.Struct:
		for field := range of.Fields() {
			if path := holdsSecret(field.Type); path != "" {
				return field.Name + "." + path
			}
		}
	}
	return ""
}

func TestASnapshotIsPlainDataWithNoLayout(t *testing.T) {
	if holdsSecret(reflect.TypeFor[storage.Game]()) == "" {
		t.Fatal("the check misses a stored game's match")
	}
	for _, given := range []reflect.Type{reflect.TypeFor[play.Turn](), reflect.TypeFor[play.Review](), reflect.TypeFor[play.WhichGame]()} {
		if path := holdsSecret(given); path != "" {
			t.Errorf("%v reaches %s", given, path)
		}
	}
}

// modes finds the constants of type Mode in engine/match.
func modes(t *testing.T) (found []string) {
	for _, file := range sources(t, "engine/match") {
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok && spec.Type != nil && types.ExprString(spec.Type) == "Mode" {
				found = append(found, "match."+spec.Names[0].Name)
			}
		}
	}
	return found
}

func TestOtherPackagesAskWhatAModeAllows(t *testing.T) {
	modes := modes(t)
	if !slices.Contains(modes, "match.Solo") || !slices.Contains(modes, "match.DailyPuzzle") {
		t.Fatalf("the modes found are %v", modes)
	}
	isMode := func(e ast.Expr) bool { return slices.Contains(modes, types.ExprString(e)) }
	// A field that only some modes fill is no way to tell the mode either.
	proxy := regexp.MustCompile(`\.(Topic [!=]= ""|Heat(\(\))? [!=]= 0)$`)
	for _, folder := range []string{"bot", "cmd", "internal", "render", "storage"} {
		for name, file := range sources(t, folder) {
			for node := range ast.Preorder(file) {
				switch node := node.(type) {
				case *ast.BinaryExpr:
					text := types.ExprString(node)
					if isMode(node.X) || isMode(node.Y) || proxy.MatchString(text) && !strings.HasPrefix(name, "storage/codec") {
						t.Errorf("%s asks which mode it is: %s", name, text)
					}
				case *ast.CaseClause:
					if slices.ContainsFunc(node.List, isMode) {
						t.Errorf("%s switches on the mode", name)
					}
				}
			}
		}
	}
}

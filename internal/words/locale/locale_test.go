package locale

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
)

var (
	keyShape  = regexp.MustCompile(`^[a-z]+\.[a-z0-9-]+$`)
	fileShape = regexp.MustCompile(`\.(png|gif|toml|html|css|js|svg|json)$`)
	pageKey   = regexp.MustCompile("[\"'`](web\\.[a-z0-9.-]+)[\"'`]")
	blank     = regexp.MustCompile(`{{\.(\w+)}}`)
)

// use is a place where the source spells out a key.
type use struct {
	// method is what the key is passed to, or "" if it travels through a variable.
	method string
	// args are the names in the Args literal beside the key, or nil if there is none.
	args []string
}

// usesInSource finds the keys in both front ends, and in this package.
func usesInSource(t *testing.T) map[string][]use {
	t.Helper()
	uses := map[string][]use{}
	visit := func(path string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return err
		case slices.Contains([]string{"discord", "testdata", "node_modules"}, entry.Name()):
			return fs.SkipDir
		case strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
			return addUsesInGo(uses, path)
		case strings.HasSuffix(path, ".js"), strings.HasSuffix(path, ".html"):
			source, err := os.ReadFile(path)
			for _, match := range pageKey.FindAllStringSubmatch(string(source), -1) {
				uses[match[1]] = append(uses[match[1]], use{method: "page"})
			}
			return err
		}
		return nil
	}
	for _, root := range []string{".", "../../../bot", "../narrate", "../../web"} {
		if err := filepath.WalkDir(root, visit); err != nil {
			t.Fatal(err)
		}
	}
	return uses
}

func addUsesInGo(uses map[string][]use, path string) error {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
	if err != nil {
		return err
	}
	add := func(method string, list []ast.Expr) {
		if len(list) > 0 && isKey(textOf(list[0])) {
			uses[textOf(list[0])] = append(uses[textOf(list[0])], use{method, namesIn(list[len(list)-1])})
		}
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.CallExpr:
			if method, ok := node.Fun.(*ast.SelectorExpr); ok {
				add(method.Sel.Name, node.Args)
			}
		case *ast.CompositeLit:
			add("", node.Elts)
		case *ast.BasicLit:
			add("", []ast.Expr{node})
		}
	}
	return nil
}

func isKey(text string) bool { return keyShape.MatchString(text) && !fileShape.MatchString(text) }

func textOf(node ast.Expr) (text string) {
	if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
		text, _ = strconv.Unquote(literal.Value)
	}
	return text
}

func namesIn(node ast.Expr) []string {
	if name, ok := node.(*ast.Ident); ok && name.Name == "nil" {
		return []string{}
	}
	literal, ok := node.(*ast.CompositeLit)
	if !ok || !strings.HasSuffix(types.ExprString(literal.Type), "Args") {
		return nil
	}
	names := []string{}
	for _, pair := range literal.Elts {
		names = append(names, textOf(pair.(*ast.KeyValueExpr).Key))
	}
	return names
}

func blanksOf(text string) []string {
	var names []string
	for _, match := range blank.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestEveryLanguageHasExactlyTheMessagesInUse(t *testing.T) {
	used := usesInSource(t)
	for code, words := range languages {
		for _, key := range slices.Sorted(maps.Keys(used)) {
			if words.messages[key] == nil {
				t.Errorf("%s lacks %s", code, key)
			}
		}
		for _, key := range slices.Sorted(maps.Keys(words.messages)) {
			if used[key] == nil {
				t.Errorf("%s has %s, which nothing uses", code, key)
			}
		}
	}
}

func TestTranslationsKeepTheBlanksAndForms(t *testing.T) {
	for code, words := range languages {
		for key, m := range words.messages {
			original := For(english).messages[key]
			if original == nil {
				continue
			}
			if got, want := blanksOf(m.Other), blanksOf(original.Other); !slices.Equal(got, want) {
				t.Errorf("%s %s has the blanks %v, and English has %v", code, key, got, want)
			}
			args := Args{}
			for _, name := range blanksOf(original.Other) {
				args[name] = "x"
			}
			for count := 0; original.One != "" && count < 30; count++ {
				delete(args, "Count")
				showsCount := count > 1 && strings.Contains(m.Other, "{{.Count}}")
				if text := words.Plural(key, count, args); text == "" || showsCount && !strings.Contains(text, strconv.Itoa(count)) {
					t.Errorf("%s %s for %d is %q", code, key, count, text)
				}
			}
		}
	}
}

func TestMessagesFitTheirCalls(t *testing.T) {
	for key, uses := range usesInSource(t) {
		m := For(english).messages[key]
		if m == nil {
			continue
		}
		mayBePlural := slices.ContainsFunc(uses, func(u use) bool { return u.method == "Plural" || u.method == "page" || u.method == "" })
		for _, u := range uses {
			if u.method == "Plural" && m.One == "" || m.One != "" && (!mayBePlural || u.method == "Say" || u.method == "Fill") {
				t.Errorf("%s must have plural forms exactly if it is given to Plural", key)
			}
			for _, name := range blanksOf(m.One + m.Other) {
				given := slices.Contains(u.args, name) || u.method == "Plural" && name == "Count"
				if !given && (u.args != nil || u.method == "Say") {
					t.Errorf("%s has the blank %s, which a call leaves unfilled", key, name)
				}
			}
		}
	}
}

func TestAnUnfilledBlankPanics(t *testing.T) {
	for name, say := range map[string]func(Words) string{
		"Say":    func(w Words) string { return w.Say("format.and") },
		"Fill":   func(w Words) string { return w.Fill("format.and", Args{"List": "A1"}) },
		"Plural": func(w Words) string { return w.Plural("board.spec", 2, nil) },
	} {
		for code, words := range languages {
			func() {
				defer func() { _ = recover() }()
				t.Errorf("%s in %s gave %q", name, code, say(words))
			}()
		}
	}
}

func TestSectionGivesRawTexts(t *testing.T) {
	want := map[string]string{"board.spec.one": "{{.Size}}, {{.Count}} mine", "board.spec.other": "{{.Size}}, {{.Count}} mines"}
	if got := For(english).Section("board.spec"); !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	chinese := For("zh-CN")
	if got := chinese.Section("level."); len(got) != 5 || got["level.beginner"] != "初级" {
		t.Errorf("got %v", got)
	}
	if got := chinese.Section("board.spec"); len(got) != 1 || got["board.spec.other"] == "" {
		t.Errorf("a language with one form gives %v", got)
	}
}

func TestLanguageFollowsTheLocale(t *testing.T) {
	for code, want := range map[string]string{"zh-CN": "初级", "en-US": "Beginner", "en-GB": "Beginner", "fr": "Beginner", "": "Beginner"} {
		if got := For(code).Say("level.beginner"); got != want {
			t.Errorf("%q says %q, want %q", code, got, want)
		}
	}
}

func TestALanguageWithMorePluralFormsIsOnlyAFolder(t *testing.T) {
	samples := loadLanguages(fstest.MapFS{
		"messages/pl/sample.toml": {Data: []byte(`
			[board]
			spec = {one = "{{.Count}} mina", few = "{{.Count}} miny", many = "{{.Count}} min", other = "{{.Count}} miny"}
			[hint]
			safe = {one = "jest bezpieczne", other = "są bezpieczne"}`)},
		"messages/ru/sample.toml": {Data: []byte(`hint.safe = {one = "безопасна", other = "безопасны"}`)},
	})
	polish := samples["pl"]
	for count, want := range map[int]string{1: "1 mina", 2: "2 miny", 5: "5 min", 12: "12 min", 22: "22 miny", 99: "99 min"} {
		if got := polish.Plural("board.spec", count, nil); got != want {
			t.Errorf("%d is %q, want %q", count, got, want)
		}
	}
	if got := polish.Plural("hint.safe", 5, nil) + " " + samples["ru"].Plural("hint.safe", 21, nil); got != "są bezpieczne безопасны" {
		t.Errorf("several cells are %q", got)
	}
	if got := polish.Section("board.spec"); len(got) != 4 || got["board.spec.many"] != "{{.Count}} min" {
		t.Errorf("the page is given %v", got)
	}
}

package locale

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
)

func messagesOf(t *testing.T, code string) map[string]*i18n.Message {
	t.Helper()
	name := "messages/" + code + ".toml"
	data, err := files.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	file, err := i18n.ParseMessageFileBytes(data, name, map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
	if err != nil {
		t.Fatal(err)
	}
	byKey := map[string]*i18n.Message{}
	for _, m := range file.Messages {
		byKey[m.ID] = m
	}
	return byKey
}

var (
	keyShape  = regexp.MustCompile(`^[a-z]+\.[a-z0-9-]+$`)
	fileShape = regexp.MustCompile(`\.(png|gif|toml)$`)
	blank     = regexp.MustCompile(`{{\.(\w+)}}`)
)

// keysInSource maps each key that the bot's source spells out to the method
// that it is passed to, or to "" if it travels through a variable.
func keysInSource(t *testing.T) map[string]string {
	t.Helper()
	keys := map[string]string{}
	keyOf := func(node ast.Node) string {
		if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			if text, _ := strconv.Unquote(literal.Value); keyShape.MatchString(text) && !fileShape.MatchString(text) {
				return text
			}
		}
		return ""
	}
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "discord" {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok && len(call.Args) > 0 {
				if method, ok := call.Fun.(*ast.SelectorExpr); ok && keyOf(call.Args[0]) != "" {
					keys[keyOf(call.Args[0])] = method.Sel.Name
				}
			} else if key := keyOf(node); key != "" && keys[key] == "" {
				keys[key] = ""
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return keys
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
	used := keysInSource(t)
	for code := range languages {
		messages := messagesOf(t, code)
		for _, key := range slices.Sorted(maps.Keys(used)) {
			if messages[key] == nil {
				t.Errorf("%s lacks %s", code, key)
			}
		}
		for _, key := range slices.Sorted(maps.Keys(messages)) {
			if _, inUse := used[key]; !inUse {
				t.Errorf("%s has %s, which nothing uses", code, key)
			}
		}
	}
}

func TestMessagesFitTheirCalls(t *testing.T) {
	used, original := keysInSource(t), messagesOf(t, english)
	for code, words := range languages {
		for key, m := range messagesOf(t, code) {
			if original[key] == nil {
				continue
			}
			blanks := blanksOf(m.Other)
			if want := blanksOf(original[key].Other); !slices.Equal(blanks, want) {
				t.Errorf("%s %s has the blanks %v, and English has %v", code, key, blanks, want)
			}
			for _, name := range blanksOf(m.One + m.Other) {
				if _, exists := reflect.TypeFor[Args]().FieldByName(name); !exists {
					t.Fatalf("%s %s has the unknown blank %s", code, key, name)
				}
			}
			if used[key] == "Say" && len(blanks) > 0 {
				t.Errorf("%s %s has blanks, and Say fills none", code, key)
			}
			if (used[key] == "Plural") != (original[key].One != "") {
				t.Errorf("%s must have plural forms exactly if it is given to Plural", key)
			}
			for count := 0; used[key] == "Plural" && count < 30; count++ {
				if words.Plural(key, Args{Count: count}) == "" {
					t.Errorf("%s %s has no form for %d", code, key, count)
				}
			}
		}
	}
}

func TestLanguageFollowsTheLocale(t *testing.T) {
	for code, want := range map[string]string{"zh-CN": "初级", "en-US": "Beginner", "en-GB": "Beginner", "fr": "Beginner", "": "Beginner"} {
		if got := For(code).Say("level.beginner"); got != want {
			t.Errorf("%q says %q, want %q", code, got, want)
		}
	}
}

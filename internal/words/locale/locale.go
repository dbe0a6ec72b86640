// Package locale holds every word that a player reads. A language is a folder
// in messages/, named for its Discord locale, with a file for each topic.
package locale

import (
	"cmp"
	"embed"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"
)

//go:embed messages/*/*.toml
var files embed.FS

const english = "en-US"

// languages is keyed by Discord locale.
var languages = loadLanguages(files)

// Languages lists the Discord locales that have words, English first.
func Languages() []string {
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(languages)), func(code string) bool { return code == english })
	return append([]string{english}, others...)
}

func loadLanguages(files fs.FS) map[string]Words {
	bundle := i18n.NewBundle(language.MustParse(english))
	names, _ := fs.Glob(files, "messages/*/*.toml") // the pattern is well formed
	loaded := map[string]Words{}
	for _, name := range names {
		code := path.Base(path.Dir(name))
		if _, begun := loaded[code]; !begun {
			loaded[code] = Words{&catalogue{code, i18n.NewLocalizer(bundle, code), map[string]*i18n.Message{}}}
		}
		data, _ := fs.ReadFile(files, name) // it is embedded
		file, err := i18n.ParseMessageFileBytes(data, code+".toml", map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
		if err != nil {
			panic("locale: " + name + ": " + err.Error())
		}
		for _, m := range file.Messages {
			if loaded[code].messages[m.ID] != nil {
				panic("locale: " + name + ": another file has " + m.ID)
			}
			loaded[code].messages[m.ID] = m
		}
		bundle.MustAddMessages(file.Tag, file.Messages...)
	}
	return loaded
}

// Words speaks one language.
type Words struct{ *catalogue }

type catalogue struct {
	// Code is the language's Discord locale.
	Code      string
	localizer *i18n.Localizer
	messages  map[string]*i18n.Message
}

// For gives the language of a Discord locale, or else English.
func For(code string) Words {
	if words, known := languages[code]; known {
		return words
	}
	return languages[english]
}

// SameLanguage reports whether two Discord locales get the same words.
func SameLanguage(a, b string) bool { return For(a) == For(b) }

// Args fills a message's blanks by name. Text that users wrote must have been through Plain.
type Args map[string]string

var strictBlanks = &template.TextParser{Option: "missingkey=error"}

// Say gives a message that has no blanks.
func (w Words) Say(key string) string { return w.Fill(key, nil) }

// Fill gives a message with its blanks filled. An unknown key, or a blank with
// no argument, is a fault in the caller and panics.
func (w Words) Fill(key string, args Args) string { return w.localize(key, args, nil) }

// Plural is Fill for a message whose form depends on count, which also fills the blank Count.
func (w Words) Plural(key string, count int, args Args) string {
	counted := Args{"Count": strconv.Itoa(count)}
	maps.Copy(counted, args)
	// A text that shows no count tells only one from several. In Russian, 21 would otherwise take the form of one.
	if count != 1 && !strings.Contains(w.messages[key].Other, "{{.Count}}") {
		return w.localize(key, counted, nil)
	}
	return w.localize(key, counted, count)
}

func (w Words) localize(key string, args Args, count any) string {
	return w.localizer.MustLocalize(&i18n.LocalizeConfig{MessageID: key, TemplateData: args, PluralCount: count, TemplateParser: strictBlanks})
}

// Section gives the unfilled text of each message whose key starts with prefix, by its whole key.
// A message with plural forms comes once for each form that the language has, as in key.few.
func (w Words) Section(prefix string) map[string]string {
	texts := map[string]string{}
	for key, original := range For(english).messages {
		if !strings.HasPrefix(key, prefix) {
			continue
		}
		m := cmp.Or(w.messages[key], original)
		if original.One == "" {
			texts[key] = m.Other
			continue
		}
		for form, text := range map[string]string{"zero": m.Zero, "one": m.One, "two": m.Two, "few": m.Few, "many": m.Many, "other": m.Other} {
			if text != "" {
				texts[key+"."+form] = text
			}
		}
	}
	return texts
}

// Everywhere gives a message in English, and in each other language by its Discord locale.
func Everywhere(key string) (inEnglish string, translations map[string]string) {
	translations = map[string]string{}
	for code, words := range languages {
		if code != english {
			translations[code] = words.Say(key)
		}
	}
	return For(english).Say(key), translations
}

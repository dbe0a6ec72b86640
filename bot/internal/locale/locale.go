// Package locale holds every word that a player reads. A language is one file
// in messages/, named for its Discord locale.
package locale

import (
	"embed"
	"io/fs"
	"path"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

//go:embed messages/*.toml
var files embed.FS

const english = "en-US"

// languages is keyed by Discord locale.
var languages = loadLanguages()

func loadLanguages() map[string]Words {
	bundle := i18n.NewBundle(language.MustParse(english))
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	names, _ := fs.Glob(files, "messages/*.toml") // the pattern is well formed
	loaded := map[string]Words{}
	for _, name := range names {
		if _, err := bundle.LoadMessageFileFS(files, name); err != nil {
			panic("locale: " + name + ": " + err.Error())
		}
		code := strings.TrimSuffix(path.Base(name), ".toml")
		loaded[code] = Words{i18n.NewLocalizer(bundle, code)}
	}
	return loaded
}

// Words speaks one language.
type Words struct{ localizer *i18n.Localizer }

// For gives the language of a Discord locale, or else English.
func For(code string) Words {
	if words, known := languages[code]; known {
		return words
	}
	return languages[english]
}

// Args fills a message's blanks. Count also picks its plural form. Text that
// users wrote must have been through Plain.
type Args struct {
	Count, Total, Least, Most, Number, OtherNumber int
	Flags, Opened, Covered                         int
	Name, OtherName                                string
	Cell, OtherCell, Cells, Mines, Safe            string
	Level, Size, Text, Time, Percent               string
}

// Say gives a message that has no blanks.
func (w Words) Say(key string) string {
	return w.localizer.MustLocalize(&i18n.LocalizeConfig{MessageID: key})
}

// Fill gives a message with its blanks filled.
func (w Words) Fill(key string, args Args) string {
	return w.localizer.MustLocalize(&i18n.LocalizeConfig{MessageID: key, TemplateData: &args})
}

// Plural is Fill for a message whose form depends on args.Count.
func (w Words) Plural(key string, args Args) string {
	return w.localizer.MustLocalize(&i18n.LocalizeConfig{MessageID: key, TemplateData: &args, PluralCount: args.Count})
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

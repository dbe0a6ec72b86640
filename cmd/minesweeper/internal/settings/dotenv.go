package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/minesweeper/minesweeper/internal/support/remedy"
)

var (
	lineBreak  = regexp.MustCompile(`\r*\n|\r`)
	shellWord  = regexp.MustCompile(`^(?i:(?:export|set)[\s\pZ]+|\$env:)`)
	quotedLine = regexp.MustCompile(`^(?:["“”„](.*?)["“”„]|['‘’](.*?)['‘’])(?:[\s\pZ]+#.*)?$`)
	assignment = regexp.MustCompile(`^([A-Za-z_][\w.-]*)[\s\pZ]*=(.*)$`)
	comment    = regexp.MustCompile(`[\s\pZ]#.*`)
	// Editors that curl quotes do not always pair them properly.
	quoteKinds = []string{`"“”„`, `'‘’`}
)

// readLines gives the lines of a .env file, which need not exist.
func readLines(path string) ([]string, error) {
	// A folder of that name is usually a Python environment.
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() {
		return nil, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, remedy.ForFile(path, err))
	}
	// Windows PowerShell's ">" writes UTF-16.
	data, _, err = transform.Bytes(encodings.BOMOverride(transform.Nop), data)
	if err != nil || strings.ContainsRune(string(data), 0) {
		return nil, fmt.Errorf("%s: not plain text; save it as UTF-8", path)
	}
	return lineBreak.Split(string(data), -1), nil
}

// readDotEnv gives the values in a .env file, which need not exist.
func readDotEnv(path string) (map[string]string, error) {
	lines, err := readLines(path)
	if err != nil {
		return nil, err
	}
	values, err := parseDotEnv(lines)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return values, nil
}

// parseDotEnv reads NAME=value lines; the last value of a name that is not
// empty wins. Backslashes and dollars stand for themselves, as Windows paths
// need. Errors never quote the file, which holds the token.
func parseDotEnv(lines []string) (map[string]string, error) {
	values := map[string]string{}
	for i, line := range lines {
		line = bareLine(line)
		if line == "" || line[0] == '#' {
			continue
		}
		parts := assignment.FindStringSubmatch(line)
		if parts == nil {
			return nil, fmt.Errorf("line %d must look like NAME=value, or start with #", i+1)
		}
		value, ok := unquote(parts[2])
		switch {
		case !utf8.ValidString(value):
			return nil, fmt.Errorf("line %d is not UTF-8; save the file as UTF-8", i+1)
		case !ok:
			return nil, fmt.Errorf("line %d has a quote that is not closed, or text after it", i+1)
		case value != "":
			values[strings.ToUpper(parts[1])] = value
		}
	}
	return values, nil
}

// bareLine takes off a shell's "export" or "set", and quotes around the whole
// line. Windows' echo leaves those, and a spreadsheet also doubles any inside.
func bareLine(line string) string {
	line = shellWord.ReplaceAllString(trim(line), "")
	if parts := quotedLine.FindStringSubmatch(line); parts != nil {
		inside := parts[1] + parts[2]
		if !strings.HasSuffix(inside, `=""`) {
			inside = strings.ReplaceAll(inside, `""`, `"`)
		}
		return shellWord.ReplaceAllString(trim(inside), "")
	}
	return line
}

// unquote gives a value without its quotes, or the comment after it.
func unquote(text string) (value string, ok bool) {
	first, size := utf8.DecodeRuneInString(trim(text))
	for _, quotes := range quoteKinds {
		if !strings.ContainsRune(quotes, first) {
			continue
		}
		inside := trim(text)[size:]
		end := strings.IndexAny(inside, quotes)
		if end < 0 {
			return "", false
		}
		_, size = utf8.DecodeRuneInString(inside[end:])
		rest := trim(inside[end+size:])
		return trim(inside[:end]), rest == "" || rest[0] == '#'
	}
	return trim(comment.ReplaceAllString(text, "")), true
}

// trim also drops the invisible characters that come with a paste, and the
// end-of-file mark of old Windows tools.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.In(r, unicode.Cf) || r == '\x1a'
	})
}

package settings

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/minesweeper/minesweeper/internal/support/owneronly"
	"github.com/minesweeper/minesweeper/internal/support/remedy"
)

// Draft reads every setting as Load does, but lets through what setup can mend: a missing
// token, settings that do not fit together, and a wrong address for the tap board, which it leaves empty.
func Draft(getenv func(string) string, dotEnv string) (Settings, error) {
	file, err := readDotEnv(dotEnv)
	if err != nil {
		return Settings{}, err
	}
	var s, web Settings
	if web.read(getenv, dotEnv, file, webAddrSetting, webURLSetting) == nil {
		s.WebAddr, s.WebURL = web.WebAddr, web.WebURL
	}
	others := slices.DeleteFunc(slices.Clone(all), func(one setting) bool {
		return one.name == webAddrSetting.name || one.name == webURLSetting.name
	})
	err = s.read(getenv, dotEnv, file, others...)
	return s, err
}

// Set reads a value that a host has typed for the named setting.
func (s *Settings) Set(name, typed string) error {
	value, _ := unquote(typed) // an open quote leaves nothing, which no setting takes
	one := all[slices.IndexFunc(all, func(one setting) bool { return one.name == name })]
	if want := one.parse(s, value); want != "" {
		return errors.New("it must be " + want)
	}
	return nil
}

// Change gives a setting a value that needs no quotes. An empty one turns its line into a comment.
type Change struct{ Name, Value string }

// Save makes the changes in a .env file and keeps its other lines. Only the file's owner can then read it.
func Save(dotEnv string, changes ...Change) error {
	lines, err := readLines(dotEnv)
	if err != nil {
		return err
	}
	for len(lines) > 0 && trim(lines[len(lines)-1]) == "" {
		lines = lines[:len(lines)-1]
	}
	for _, change := range changes {
		lines = change.apply(lines)
	}
	if target, err := filepath.EvalSymlinks(dotEnv); err == nil {
		dotEnv = target
	}
	if err := replaceFile(dotEnv, strings.Join(lines, "\n")+"\n"); err != nil {
		return fmt.Errorf("write %s: %w", dotEnv, remedy.ForFile(dotEnv, err))
	}
	return nil
}

func (c Change) apply(lines []string) (changed []string) {
	written := c.Value == ""
	for _, line := range lines {
		switch parts := assignment.FindStringSubmatch(bareLine(line)); {
		case parts == nil || !strings.EqualFold(parts[1], c.Name):
			changed = append(changed, line)
		case c.Value == "":
			changed = append(changed, "# "+line)
		case !written:
			changed, written = append(changed, c.Name+"="+c.Value), true
		}
	}
	if !written {
		changed = append(changed, c.Name+"="+c.Value)
	}
	return changed
}

// replaceFile leaves the old file whole if it fails. The new one is its owner's alone before it holds any text.
func replaceFile(path, text string) error {
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := owneronly.Restrict(file.Name()); err != nil {
		_ = file.Close() // nothing was written
		return fmt.Errorf("it cannot be kept from other users (%s); use a folder on a disk that has file permissions, or write the file yourself", errors.Unwrap(err).Error())
	}
	_, err = file.WriteString(text)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

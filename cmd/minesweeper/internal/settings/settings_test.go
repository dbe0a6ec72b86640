package settings

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	encodings "golang.org/x/text/encoding/unicode"
)

const token = "MTIz.abc_DEF.ghi-789"

type env map[string]string

func (e env) get(name string) string { return e[name] }

func saved(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), ".env")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func utf16(t *testing.T, order encodings.Endianness, text string) string {
	t.Helper()
	text, err := encodings.UTF16(order, encodings.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestFileAsPeopleSaveIt(t *testing.T) {
	const database = `C:\new games\$a#1é.db`
	plain := "DISCORD_TOKEN=" + token + "\nMINESWEEPER_DB=" + database + "\n"
	both := func(before, after string) string {
		return "DISCORD_TOKEN" + before + token + after + "\nMINESWEEPER_DB" + before + database + after
	}
	for name, text := range map[string]string{
		"plain":                  plain,
		"CRLF":                   strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":                     strings.ReplaceAll(plain, "\n", "\r"),
		"BOM":                    "\ufeff" + plain,
		"two files joined":       "\ufeff" + strings.ReplaceAll(plain, "\n", "\n\ufeff"),
		"UTF-16":                 utf16(t, encodings.LittleEndian, plain),
		"UTF-16, big end first":  utf16(t, encodings.BigEndian, plain),
		"end-of-file mark":       plain + "\x1a",
		"Latin-1 comment":        "# caf\xe9\n" + plain,
		"double quotes":          both(`="`, `"`),
		"single quotes":          both(`='`, `'`),
		"curled quotes":          both(`=“`, `”`),
		"spaces":                 both(" \t= ", "  "),
		"pasted invisibles":      both("\u00a0=\u200b", "\u00a0"),
		"comment":                both("=", " # mine"),
		"comment after quotes":   both(`= "`, `" # it's "mine"`),
		"export":                 "export " + strings.Replace(plain, "\n", "\n  export\t", 1),
		"Windows shells":         "SET " + strings.Replace(plain, "\n", "\n$env:", 1),
		"lower case":             strings.Replace(plain, "DISCORD_TOKEN", "discord_token", 1),
		"Bot prefix":             strings.Replace(plain, "=", "=Bot ", 1),
		"Bot prefix in quotes":   strings.Replace(plain, token, `"bot  `+token+`"`, 1),
		"whole line in quotes":   `"` + strings.ReplaceAll(strings.TrimSpace(plain), "\n", "\" \r\n'") + "' # mine",
		"set with quotes":        `set "` + strings.Replace(plain, "\n", "\"\n", 1),
		"quotes within quotes":   `"DISCORD_TOKEN='` + token + "'\"\n\"# a comment\"\n\"\"\n" + `"MINESWEEPER_DB=""` + database + `"""`,
		"above the example":      plain + "DISCORD_TOKEN= # paste here\n",
		"below an earlier value": "DISCORD_TOKEN=old\n" + plain,
	} {
		got, err := Load(env{}.get, saved(t, text))
		if err != nil || got.Token != token || got.Database != database {
			t.Errorf("%s: token %q, database %q, error %v", name, got.Token, got.Database, err)
		}
	}
}

func TestEverySetting(t *testing.T) {
	path := saved(t, `DISCORD_TOKEN=loses
MINESWEEPER_DB=from-file.db
DISCORD_GUILD_ID=18446744073709551615
DISCORD_API_URL=http://127.0.0.1:1/api
MINESWEEPER_LOG_FORMAT=JSON
MINESWEEPER_LOG_LEVEL=Warning
MINESWEEPER_HTTP_ADDR=:9090
MINESWEEPER_WEB_ADDR=127.0.0.1:8080
MINESWEEPER_WEB_URL=HTTPS://Mines.Example.com:443/
DISCORD_CLIENT_SECRET=s3cret_-
MINESWEEPER_BACKUP_DIR=copies
MINESWEEPER_BACKUP_EVERY=2d
MINESWEEPER_BACKUP_KEEP=3
MINESWEEPER_BACKUPS=typo
OTHER_PROGRAM=1`)
	got, err := Load(env{"DISCORD_TOKEN": `"Bot ` + token + "\"\r"}.get, path)
	want := Settings{
		Token: token, Database: "from-file.db", GuildID: 1<<64 - 1, APIURL: "http://127.0.0.1:1/api",
		LogJSON: true, LogLevel: slog.LevelWarn, HTTPAddr: ":9090",
		WebAddr: "127.0.0.1:8080", WebURL: "https://mines.example.com", ClientSecret: "s3cret_-",
		BackupDir: "copies", BackupEvery: 48 * time.Hour, BackupKeep: 3, Unknown: []string{"MINESWEEPER_BACKUPS"},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
	for want, environment := range map[string]env{"from-file.db": nil, "wins.db": {"MINESWEEPER_DB": "wins.db"}} {
		if got, err := LoadFiles(environment.get, path, ""); got.Database != want || got.BackupDir != "copies" || err != nil {
			t.Errorf("Database = %q, %v; want %q", got, err, want)
		}
	}
}

func TestQuotesLeftInTheEnvironment(t *testing.T) {
	for given, want := range map[string]string{
		`"my games.db"`: "my games.db", "'a.db'\r": "a.db", `""`: "minesweeper.db", `"game #1.db"`: "game #1.db", "'tis.db": "'tis.db",
		"games.db # on the fast disk": "games.db", `"a.db" # ours`: "a.db", "# none yet": "minesweeper.db", "a#1.db": "a#1.db",
	} {
		environment := env{"DISCORD_TOKEN": token, "MINESWEEPER_DB": given, "MINESWEEPER_BACKUP_KEEP": `"3"`}
		got, err := Load(environment.get, "absent")
		if alone, _ := LoadFiles(environment.get, "absent", ""); err != nil || got.Database != want || alone.Database != want || got.BackupKeep != 3 {
			t.Errorf("%q: got %+v and %q, %v", given, got, alone, err)
		}
	}
}

func TestExampleShowsEveryDefault(t *testing.T) {
	example, err := os.ReadFile("../../../../.env.example")
	if err != nil {
		t.Fatal(err)
	}
	for _, one := range all {
		if line := one.name + "=" + one.fallback + "\n"; !strings.Contains(strings.ReplaceAll(string(example), "\r", ""), line) {
			t.Errorf(".env.example lacks %q", line)
		}
	}
	want := Settings{Token: token, Database: "minesweeper.db", APIURL: "https://discord.com/api", BackupDir: "backups", BackupEvery: 24 * time.Hour, BackupKeep: 7}
	for name, path := range map[string]string{"the example": "../../../../.env.example", "no file": "absent", "a folder": t.TempDir()} {
		if got, err := Load(env{"DISCORD_TOKEN": token}.get, path); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("with %s: got %+v, %v", name, got, err)
		}
	}
}

func TestMistakesAreNamedAndNeverQuoted(t *testing.T) {
	good := "DISCORD_TOKEN=" + token + "\n"
	web := good + "MINESWEEPER_WEB_ADDR=:8080\nMINESWEEPER_WEB_URL="
	for text, want := range map[string]string{
		good + "MINESWEEPER_WEB_ADDR=:8080":                              "MINESWEEPER_WEB_URL is not",
		good + "MINESWEEPER_WEB_URL=https://a.example":                   "MINESWEEPER_WEB_ADDR is not",
		good + "MINESWEEPER_WEB_ADDR=https://a.example":                  "a host and port",
		good + "DISCORD_CLIENT_SECRET=" + token:                          "needs MINESWEEPER_WEB_ADDR and MINESWEEPER_WEB_URL",
		good + "MINESWEEPER_WEB_ADDR=:0":                                 "a port from 1 to 65535",
		good + "MINESWEEPER_WEB_ADDR=127.0.0.1:00":                       "a port from 1 to 65535",
		web + "https://a.example:0":                                      "a port from 1 to 65535",
		web + "https://a.example:65536":                                  "a port from 1 to 65535",
		good + "DISCORD_API_URL=http://127.0.0.1:0/api":                  "a port from 1 to 65535",
		web + "a.example":                                                "https://mines.example.com",
		web + "https://a.example/?" + token:                              "https://mines.example.com",
		web + "https://a.example/#" + token:                              "https://mines.example.com",
		web + "https://me:" + token + "@a.example":                       "https://mines.example.com",
		web + "https://0.0.0.0:8080":                                     "as players reach it",
		web + "https://a.example\nMINESWEEPER_HTTP_ADDR=:8080":           "must differ",
		web + "https://a.example\nDISCORD_CLIENT_SECRET=<" + token + ">": "OAuth2 page",
		web + "https://a.example\nDISCORD_CLIENT_SECRET=" + token:        "is the bot's token",
		`"DISCORD_TOKEN=` + token:                                        "line 1 must look like NAME=value",
		"":                                                               "DISCORD_TOKEN is not set",
		"\r\n" + token:                                                   "line 2 must look like NAME=value",
		"DISCORD_TOKEN: " + token:                                        "line 1 must look like NAME=value",
		`DISCORD_TOKEN="` + token:                                        "line 1 has a quote that is not closed",
		`DISCORD_TOKEN="a"` + token:                                      "or text after it",
		"DISCORD_TOKEN=<" + token + ">":                                  "no spaces or brackets",
		"D\x00I\x00":                                                     "save it as UTF-8",
		good + "MINESWEEPER_DB=caf\xe9":                                  "line 2 is not UTF-8",
		good + "DISCORD_GUILD_ID=" + token:                               "all digits",
		good + "DISCORD_API_URL=" + token:                                "an address such as",
		good + "MINESWEEPER_LOG_FORMAT=xml":                              "text or json",
		good + "MINESWEEPER_LOG_LEVEL=loud":                              "debug, info, warn or error",
		good + "MINESWEEPER_HTTP_ADDR=9090":                              "a host and port",
		good + "MINESWEEPER_HTTP_ADDR=:99999":                            "a host and port",
		good + "MINESWEEPER_BACKUP_EVERY=6":                              "a length of time",
		good + "MINESWEEPER_BACKUP_EVERY=0d":                             "a length of time",
		good + "MINESWEEPER_BACKUP_EVERY=-1h":                            "a length of time",
		good + "MINESWEEPER_BACKUP_KEEP=0":                               "MINESWEEPER_BACKUP_KEEP in ",
		good + "MINESWEEPER_BACKUP_KEEP=plenty":                          "1 or more",
	} {
		_, err := Load(env{}.get, saved(t, text))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), token) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestAddressesThatCanWorkAreKept(t *testing.T) {
	for given, want := range map[string]string{
		"http://localhost:8080": "http://localhost:8080", "http://pi": "http://pi", "http://[::1]:65535/a/": "http://[::1]:65535/a",
		"https://a.example:": "https://a.example", "https://a.example:0443": "https://a.example", "http://[::1]:80": "http://[::1]",
	} {
		environment := env{"DISCORD_TOKEN": token, "MINESWEEPER_HTTP_ADDR": ":0", "MINESWEEPER_WEB_ADDR": ":1", "MINESWEEPER_WEB_URL": given}
		if got, err := Load(environment.get, "absent"); err != nil || got.WebURL != want {
			t.Errorf("%q: got %q, %v", given, got.WebURL, err)
		}
	}
}

func TestHiddenEndingIsPointedOut(t *testing.T) {
	path := saved(t, "DISCORD_TOKEN="+token)
	if err := os.Rename(path, path+".txt"); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(env{}.get, path); err == nil || !strings.Contains(err.Error(), "rename "+path+".txt") {
		t.Errorf("got %v", err)
	}
}

func TestSettingsPrintNoSecret(t *testing.T) {
	s := Settings{Token: token, ClientSecret: token, Database: "games.db"}
	var out strings.Builder
	fmt.Fprintf(&out, "%v %+v %#v", s, &s, s)
	slog.New(slog.NewJSONHandler(&out, nil)).Info("", "settings", s)
	if strings.Contains(out.String(), token) || strings.Count(out.String(), "games.db") != 4 {
		t.Errorf("printed %s", out.String())
	}
}

func TestPathsThatNoShellHasSeen(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Chdir(t.TempDir())
	if err := os.WriteFile("old #1.db", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	inHome := filepath.Join(home, "mines")
	for given, want := range map[string]string{"~/mines": inHome, "$HOME/mines": inHome, "${HOME}/mines": inHome, "~": home, "a~b": "a~b", "old #1.db": "old #1.db"} {
		got, err := LoadFiles(env{"MINESWEEPER_DB": given, "MINESWEEPER_BACKUP_DIR": given}.get, "absent", "")
		if err != nil || got.Database != want || got.BackupDir != want {
			t.Errorf("%q: got %+v, %v", given, got, err)
		}
	}
	for given, cause := range map[string]string{"~pi/mines": "in full", "$DATA/mines": "in full", `%APPDATA%\mines`: "in full", "new #1.db": "could start a comment"} {
		if _, err := LoadFiles(env{"MINESWEEPER_BACKUP_DIR": given}.get, "absent", ""); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gave %v", given, err)
		}
	}
}

func TestANearMissOfTheTokenIsNamed(t *testing.T) {
	for _, name := range []string{"DISCORD_BOT_TOKEN", "TOKEN"} {
		_, inFile := Load(env{}.get, saved(t, name+"="+token))
		_, inEnvironment := Load(env{name: token}.get, "absent")
		for _, err := range []error{inFile, inEnvironment} {
			if err == nil || !strings.Contains(err.Error(), "but "+name+" in") || strings.Contains(err.Error(), token) {
				t.Errorf("%s gave %v", name, err)
			}
		}
	}
}

func TestSavingKeepsWhatIsThere(t *testing.T) {
	path := saved(t, utf16(t, encodings.LittleEndian, "# mine\r\nexport discord_token=old\r\nMINESWEEPER_DB=é.db # fast\r\nMINESWEEPER_WEB_URL=http://old\r\nDISCORD_TOKEN=older"))
	if err := Save(path, Change{"DISCORD_TOKEN", token}, Change{"MINESWEEPER_WEB_URL", ""}, Change{"MINESWEEPER_BACKUP_KEEP", "3"}); err != nil {
		t.Fatal(err)
	}
	want := "# mine\nDISCORD_TOKEN=" + token + "\nMINESWEEPER_DB=é.db # fast\n# MINESWEEPER_WEB_URL=http://old\nMINESWEEPER_BACKUP_KEEP=3\n"
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

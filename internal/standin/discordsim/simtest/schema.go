package simtest

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/testing/reference"
)

// compiled is shared by a package's tests, since the description is over a megabyte.
var compiled struct {
	sync.Mutex
	schemas map[discordsim.Route]*jsonschema.Schema
}

// The description wants an integer where the documentation, which wins, asks for a string.
var quotedPermissions = regexp.MustCompile(`("default_member_permissions":\s*)"(\d+)"`)

func discordSchema(t testing.TB) func(discordsim.Route, []byte) error {
	t.Helper()
	compiled.Lock()
	defer compiled.Unlock()
	if compiled.schemas == nil {
		schemas, err := compile(reference.File(t, "discord-openapi.json"))
		if err != nil {
			t.Fatalf("read Discord's OpenAPI description: %v", err)
		}
		compiled.schemas = schemas
	}
	schemas := compiled.schemas
	return func(route discordsim.Route, payload []byte) error {
		if schemas[route] == nil {
			return fmt.Errorf("%s takes no body", route)
		}
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(quotedPermissions.ReplaceAll(payload, []byte("$1$2"))))
		if err != nil {
			return err
		}
		return schemas[route].Validate(value)
	}
}

func compile(description []byte) (map[discordsim.Route]*jsonschema.Schema, error) {
	const name = "urn:discord"
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(description))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	if err := compiler.AddResource(name, document); err != nil {
		return nil, err
	}
	schemas := map[discordsim.Route]*jsonschema.Schema{}
	for _, route := range []discordsim.Route{
		discordsim.Respond, discordsim.FollowUp, discordsim.EditByToken, discordsim.PostInChannel,
		discordsim.EditInChannel, discordsim.PutCommands, discordsim.PutGuildCommands, discordsim.OpenDM,
		discordsim.EditCommand, discordsim.CreateEmoji,
	} {
		method, path, _ := strings.Cut(string(route), " ")
		pointer := "#/paths/" + strings.ReplaceAll(path, "/", "~1") + "/" + strings.ToLower(method)
		if schemas[route], err = compiler.Compile(name + pointer + "/requestBody/content/application~1json/schema"); err != nil {
			return nil, err
		}
	}
	return schemas, nil
}

package provider

import (
	"math/rand/v2"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

func TestANewGateIsPlannedAsTheFrameworkWould(t *testing.T) {
	s := NewServer("test").(server)
	block := providerSchema(t).ResourceSchemas[waitReadyType].Block
	kind := block.ValueType()
	encode := func(value tftypes.Value) *tfprotov6.DynamicValue {
		encoded, err := tfprotov6.NewDynamicValue(kind, value)
		if err != nil {
			t.Fatal(err)
		}
		return &encoded
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		config := encode(randomConfig(random, block))
		if _, err := s.planNew(config); err != nil {
			t.Fatalf("the shortcut was not taken: %v", err)
		}
		req := &tfprotov6.PlanResourceChangeRequest{
			TypeName: waitReadyType, Config: config, ProposedNewState: config, PriorState: encode(tftypes.NewValue(kind, nil)),
		}
		plan := func(by tfprotov6.ResourceServer) tftypes.Value {
			resp, err := by.PlanResourceChange(t.Context(), req)
			if err != nil || len(resp.Diagnostics)+len(resp.RequiresReplace)+len(resp.PlannedPrivate) > 0 {
				t.Fatalf("the plan has more than a state: %+v, %v", resp, err)
			}
			planned, err := resp.PlannedState.Unmarshal(kind)
			if err != nil {
				t.Fatal(err)
			}
			return planned
		}
		if got, want := plan(s), plan(s.frameworkServer); !got.Equal(want) {
			t.Fatalf("planned\n%s\nwhere the framework plans\n%s", got, want)
		}
	}
}

// randomConfig leaves each argument null, makes it unknown or sets it.
func randomConfig(random *rand.Rand, block *tfprotov6.SchemaBlock) tftypes.Value {
	values := map[string]tftypes.Value{}
	for _, a := range block.Attributes {
		var value any
		if a.Optional || a.Required {
			value = []any{nil, tftypes.UnknownValue, sampleOf(a.Type)}[random.IntN(3)]
		}
		values[a.Name] = tftypes.NewValue(a.Type, value)
	}
	for _, nested := range block.BlockTypes {
		blocks := []tftypes.Value{}
		for range random.IntN(3) {
			blocks = append(blocks, randomConfig(random, nested.Block))
		}
		values[nested.TypeName] = tftypes.NewValue(nested.ValueType(), []any{blocks, blocks, tftypes.UnknownValue}[random.IntN(3)])
	}
	return tftypes.NewValue(block.ValueType(), values)
}

func sampleOf(kind tftypes.Type) any {
	switch {
	case kind.Is(tftypes.Bool):
		return false
	case kind.Is(tftypes.Number):
		return 0
	case kind.Is(tftypes.List{}):
		return []tftypes.Value{}
	case kind.Is(tftypes.Map{}):
		return map[string]tftypes.Value{"key": tftypes.NewValue(tftypes.String, tftypes.UnknownValue)}
	}
	return ""
}

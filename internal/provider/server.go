package provider

import (
	"context"
	"errors"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

const waitReadyType = "k8s_wait_ready"

// frameworkServer is the part of the framework's server that the provider has a use for.
type frameworkServer interface {
	tfprotov6.ProviderServer
	tfprotov6.ActionServer
}

// server is the framework's, with one shortcut. To plan a resource, the framework walks its whole
// value once for each attribute, which is half the provider's work in an apply of many gates. Yet a
// new k8s_wait_ready is always planned alike: what is set stays, and the rest is a default or
// unknown. So the framework plans one blank gate, and each new one is filled in from that.
type server struct {
	frameworkServer
	blank func() (tftypes.Value, error)
}

// NewServer returns the provider as Terraform speaks to it.
func NewServer(version string) tfprotov6.ProviderServer {
	framework := providerserver.NewProtocol6(&k8sProvider{version: version})().(frameworkServer)
	return server{framework, sync.OnceValues(func() (tftypes.Value, error) { return planBlank(context.Background(), framework) })}
}

func (s server) PlanResourceChange(ctx context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	if req.TypeName == waitReadyType && isNull(req.PriorState) && !isNull(req.Config) {
		// Whatever goes wrong here, the framework has the words for.
		if planned, err := s.planNew(req.Config); err == nil {
			return &tfprotov6.PlanResourceChangeResponse{PlannedState: &planned, PlannedPrivate: req.PriorPrivate}, nil
		}
	}
	return s.frameworkServer.PlanResourceChange(ctx, req)
}

func isNull(value *tfprotov6.DynamicValue) bool {
	if value == nil {
		return true
	}
	null, err := value.IsNull()
	return err == nil && null
}

func (s server) planNew(config *tfprotov6.DynamicValue) (tfprotov6.DynamicValue, error) {
	blank, err := s.blank()
	if err != nil {
		return tfprotov6.DynamicValue{}, err
	}
	configured, err := config.Unmarshal(blank.Type())
	var planned, unset map[string]tftypes.Value
	if err := errors.Join(err, configured.As(&planned), blank.As(&unset)); err != nil {
		return tfprotov6.DynamicValue{}, err
	}
	for name, value := range planned {
		if value.IsNull() {
			planned[name] = unset[name]
		}
	}
	return tfprotov6.NewDynamicValue(blank.Type(), tftypes.NewValue(blank.Type(), planned))
}

// planBlank has the framework plan a new k8s_wait_ready in which nothing is set.
func planBlank(ctx context.Context, framework frameworkServer) (tftypes.Value, error) {
	kind := waitReadySchema().Type().TerraformType(ctx).(tftypes.Object)
	nulls := map[string]tftypes.Value{}
	for name, attribute := range kind.AttributeTypes {
		nulls[name] = tftypes.NewValue(attribute, nil)
	}
	config, err := tfprotov6.NewDynamicValue(kind, tftypes.NewValue(kind, nulls))
	if err != nil {
		return tftypes.Value{}, err
	}
	resp, err := framework.PlanResourceChange(ctx, &tfprotov6.PlanResourceChangeRequest{TypeName: waitReadyType, Config: &config, ProposedNewState: &config})
	if err != nil || len(resp.Diagnostics) > 0 {
		return tftypes.Value{}, errors.Join(errors.New("a blank gate cannot be planned"), err)
	}
	return resp.PlannedState.Unmarshal(kind)
}

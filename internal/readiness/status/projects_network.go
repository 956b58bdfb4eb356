package status

// networkRows are for gateways, meshes and networks.
var networkRows = []projectRow{
	// Gateway API, by the reasons in its types. Accepted comes well before Programmed, and some
	// controllers word the wait for an address as a failure.
	{group: "gateway.networking.k8s.io", kinds: "ReferenceGrant", configuration: true},
	{group: "gateway.networking.k8s.io", kinds: "Gateway", requires: []string{"Programmed"}, reasons: map[string]State{
		"PortUnavailable": Failing, "AddressNotUsable": Failing,
		"AddressNotAssigned": Progressing, "NoResources": Progressing, "Pending": Progressing, "NotReconciled": Progressing,
	}},
	// A class that is accepted works with CRDs of a release that its controller does not know.
	{group: "gateway.networking.k8s.io", ignores: []string{"SupportedVersion"}, reasons: meaning(Failing, "NoMatchingParent NoMatchingListenerHostname")},

	// Istio writes an IstioStatus only where that has been switched on.
	{group: "networking.istio.io", configuration: true},
	{group: "security.istio.io", configuration: true},
	{group: "telemetry.istio.io", configuration: true},
	{group: "extensions.istio.io", configuration: true},

	// These declare a status that a sound object may never get.
	// Calico: initControllers starts the pools' controller only for the v3 group.
	{group: "crd.projectcalico.org", kinds: "IPPool", configuration: true},
	// Kong: KongV1KongPluginReconciler.Reconcile writes none.
	{group: "configuration.konghq.com", kinds: "KongPlugin KongClusterPlugin", configuration: true},
	// Envoy Gateway: UpdateEnvoyProxyStatusAccepted runs once something refers to it.
	{group: "gateway.envoyproxy.io", kinds: "EnvoyProxy", configuration: true},

	// AWS Load Balancer Controller: updateTargetGroupBindingStatus writes the generation alone.
	{group: "elbv2.k8s.aws", kinds: "TargetGroupBinding", check: func(r customReader) []Result {
		if !recordsGeneration(r.status) {
			return nil
		}
		return []Result{Is(Ready, "Observed", "its controller has reconciled this generation")}
	}},
}

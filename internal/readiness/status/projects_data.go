package status

// dataRows are for databases, queues, snapshots and backups.
var dataRows = []projectRow{
	// CloudNativePG: SetPhase. A cluster's phase is a sentence.
	{group: "postgresql.cnpg.io", kinds: "ScheduledBackup *ImageCatalog", configuration: true},
	{group: "postgresql.cnpg.io", kinds: "Cluster", ignores: []string{"phase", "ContinuousArchiving"}, fields: []projectField{{
		path: "phase", message: "phaseReason", states: map[string]State{
			"Cluster in healthy state": Ready,
			"Waiting for user action":  Suspended,

			"Failing over":                                           Failing,
			"Invalid cluster definition":                             Failing,
			"Unable to create required cluster objects":              Failing,
			"Cluster has incomplete or invalid image catalog":        Failing,
			"Cluster is unrecoverable and needs manual intervention": Failing,

			"Cluster cannot proceed to reconciliation due to an unknown plugin being required":        Failing,
			"Cluster cannot proceed to reconciliation due to an error while interacting with plugins": Failing,
			"Cluster cannot execute instance online upgrade due to missing architecture binary":       Failing,
		},
	}}},
	// markAsReady.
	{group: "postgresql.cnpg.io", kinds: "Database DatabaseRole Publication Subscription", alone: true, fields: []projectField{{
		path: "applied", message: "message", states: map[string]State{"true": Ready, "false": Failing},
	}}},
	// updatePoolerStatus leaves out a count of zero, and says active before there is a pod.
	{group: "postgresql.cnpg.io", kinds: "Pooler", check: bareCount("instances")},

	// RabbitMQ: checkQuorumStatus says unavailable whenever the operator is kept from the management API.
	{group: "rabbitmq.com", kinds: "RabbitmqCluster", ignores: []string{"quorumStatus"}},

	// Strimzi: StatusUtils.buildConditionFromException follows the conventions. The Kafka object answers for its node pools.
	{group: "kafka.strimzi.io", kinds: "KafkaNodePool", configuration: true},

	// Elastic: State.UpdateWithPhase and UpdateClusterHealth.
	{group: "elasticsearch.k8s.elastic.co", kinds: "Elasticsearch", alone: true, fields: []projectField{
		{path: "phase", states: map[string]State{"Ready": Ready, "Invalid": Failing, "Stalled": Failing, "OrchestrationPaused": Suspended}},
		{path: "health", states: map[string]State{"green": Ready, "red": Failing}},
	}},
	// DeploymentStatus and CalculateHealth say red until the first pod is up, and green while others are not.
	{
		group: ".k8s.elastic.co", kinds: "Kibana ApmServer EnterpriseSearch ElasticMapsServer PackageRegistry Agent Beat Logstash",
		ignores: []string{"health"}, fields: []projectField{{path: "health", states: map[string]State{"green": Ready}}},
		check: func(r customReader) []Result {
			return countsIn(map[string]any{"availableNodes": r.status["availableNodes"], "nodes": r.status["count"]}, map[string]any{"nodes": customField(r.object, "spec.count")})
		},
	},

	// Volume snapshots: updateSnapshotStatus, and updateSnapshotErrorStatusWithEvent, whose error a later try clears.
	{group: ".storage.k8s.io", kinds: "VolumeSnapshotClass VolumeGroupSnapshotClass", configuration: true},
	{
		group: ".storage.k8s.io", kinds: "VolumeSnapshot VolumeSnapshotContent VolumeGroupSnapshot VolumeGroupSnapshotContent",
		fields: []projectField{{path: "readyToUse", states: map[string]State{"true": Ready}}},
	},

	// Velero: the Reconcile of each writes a phase, though the kinds have no status subresource.
	{group: "velero.io", kinds: "BackupStorageLocation", fields: []projectField{{
		path: "phase", message: "message", states: map[string]State{"Available": Ready, "Unavailable": Failing},
	}}},
	{group: "velero.io", kinds: "Schedule", fields: []projectField{{path: "phase", states: map[string]State{"Enabled": Ready}}}},
}

# Three loaders share one database. A pod that fails is started again, and carries on.
apiVersion: batch/v1
kind: Job
metadata:
  name: ds-load
spec:
  completionMode: Indexed
  completions: 3
  parallelism: 3
  backoffLimit: 20
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: ds
          image: dvdstore
          imagePullPolicy: IfNotPresent
          args: [load, --size=$(DS_SIZE), --shard=$(SHARD)/3]
          env:
            - name: SHARD
              valueFrom: {fieldRef: {fieldPath: "metadata.annotations['batch.kubernetes.io/job-completion-index']"}}
          envFrom:
            - secretRef: {name: ds}
          resources:
            requests: {cpu: "1", memory: 512Mi}
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}

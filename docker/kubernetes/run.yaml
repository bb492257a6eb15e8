# Three drivers share the users. The config map ds-run gives them one start and one folder.
apiVersion: batch/v1
kind: Job
metadata:
  name: ds-run
spec:
  completionMode: Indexed
  completions: 3
  parallelism: 3
  # A shard that started again would have missed the run; the others go on.
  backoffLimitPerIndex: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 120
      securityContext: {runAsNonRoot: true, fsGroup: 10001, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: ds
          image: dvdstore
          imagePullPolicy: IfNotPresent
          args:
            - run
            - --target=http://ds-web:8080
            - --threads=$(THREADS)
            - --warmup=$(WARMUP)
            - --duration=$(DURATION)
            - --start-at=$(START_AT)
            - --shard=$(SHARD)/3
            - --out=$(NAME)-$(SHARD)
          env:
            - name: SHARD
              valueFrom: {fieldRef: {fieldPath: "metadata.annotations['batch.kubernetes.io/job-completion-index']"}}
          envFrom:
            - secretRef: {name: ds}
            - configMapRef: {name: ds-run}
          volumeMounts:
            - {name: results, mountPath: /results}
          resources:
            requests: {cpu: "1", memory: 1Gi}
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
      volumes:
        - name: results
          persistentVolumeClaim: {claimName: ds-results}

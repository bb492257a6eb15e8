apiVersion: batch/v1
kind: Job
metadata:
  name: ds-merge
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, fsGroup: 10001, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: ds
          image: dvdstore
          imagePullPolicy: IfNotPresent
          args: [merge, $(NAME)-0, $(NAME)-1, $(NAME)-2, --out=$(NAME)]
          envFrom:
            - configMapRef: {name: ds-run}
          volumeMounts:
            - {name: results, mountPath: /results}
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
      volumes:
        - name: results
          persistentVolumeClaim: {claimName: ds-results}

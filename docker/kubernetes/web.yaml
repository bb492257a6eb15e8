apiVersion: apps/v1
kind: Deployment
metadata:
  name: ds-web
spec:
  replicas: 3
  selector:
    matchLabels: {app: ds-web}
  template:
    metadata:
      labels: {app: ds-web}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: ds
          image: dvdstore
          imagePullPolicy: IfNotPresent
          args: [web, --bind=0.0.0.0]
          envFrom:
            - secretRef: {name: ds}
          ports:
            - {name: http, containerPort: 8080}
          # No liveness probe: a tier that waits for a stalled database must not be restarted in the middle of a study.
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: http}
            timeoutSeconds: 10
          resources:
            requests: {cpu: "1", memory: 768Mi}
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
---
apiVersion: v1
kind: Service
metadata:
  name: ds-web
spec:
  selector: {app: ds-web}
  ports:
    - {name: http, port: 8080, targetPort: http}

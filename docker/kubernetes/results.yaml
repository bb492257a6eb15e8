apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: ds-results
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 10Gi}

# A CronJob keeps its schedule. A Job never repeats.
apiVersion: batch/v1
kind: CronJob
metadata: { name: report }
spec:
  schedule: 30 6 ? * MON-FRI
  timeZone: Europe/Paris
  successfulJobsHistoryLimit: 20
  jobTemplate:
    spec:
      activeDeadlineSeconds: 900
      template:
        spec:
          restartPolicy: OnFailure
          containers:
            - name: report
              image: example.com/report:1
              resources: { limits: { cpu: 500m, memory: 256Mi } }
---
apiVersion: batch/v1
kind: Job
metadata: { name: seed }
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: seed
          image: example.com/seed:1
          resources: { limits: { cpu: 500m, memory: 256Mi } }

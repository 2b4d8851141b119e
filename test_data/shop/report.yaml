apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
  namespace: shop
spec:
  schedule: '@daily'
  timeZone: Europe/Lisbon
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: OnFailure
          containers:
            - name: report
              image: registry.example.com/shop/report:1.4.2
              args: [--api, http://web/api]
              resources:
                limits: { cpu: 250m, memory: 256Mi }

apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: example
  namespace: default
  generation: 1
status:
  state: AtLatestKnown
  installedCSV: shop.v1
  currentCSV: shop.v1
  conditions:
    - type: CatalogSourcesUnhealthy
      status: 'False'

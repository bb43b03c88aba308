title: Fair lending review
file: market.csv
analyses:
  - name: Underwriting
    controls: [income, loan_amount, debt_to_income_ratio, loan_to_value_ratio, loan_purpose]
    matched: {}
    proxies: true
    alternatives: true
  - name: Pricing
    price: interest_rate
    controls: [income, loan_amount, loan_purpose]

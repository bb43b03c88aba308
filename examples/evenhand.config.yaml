# Evenhand's configuration. Every section is optional, and "evenhand doctor" checks it.
# Never put a key here. Name a secret: an environment variable, or on AWS an entry in Secrets Manager.

# Models by name. The HTTP API accepts only these, and the built-in ones.
models:
#  underwriter:
#    provider: openai # or gemini, bedrock
#    model: gpt-6-luna
#    systemPrompt: Decide each application by our credit policy. # or systemPromptFile: prompt.txt
#    limits: { concurrency: 8, perMinute: 500, timeoutSeconds: 60 }
#    price: { input: 1, output: 10 } # your price in dollars for a million tokens, for --dry-run
#  loan-engine:
#    provider: http
#    url: https://underwriting.bank.example/decide
#    headers:
#      Authorization: { secret: LOAN_ENGINE_TOKEN, prefix: 'Bearer ' }

# Printed on adverse action notices. None is issued without these.
creditor:
#  name: Example Bank
#  address: 1 Main Street, Springfield, IL 62701
#  timeZone: America/Chicago # for dates on notices, deadlines and export periods
#  agency:
#    name: The federal agency that oversees you
#    address: Its address, from Appendix A of Regulation B

review:
  strict: true # refuse a risky sign-off or notice, where false only warns
#  secondReviewer: true # for overrides and escalated cases

retention:
#  months: 25

chat:
#  judge: rules # or local, or a language model
#  model: underwriter # answers hosted conversations

webhooks:
#  lending:
#    url: https://los.bank.example/evenhand
#    secret: LENDING_WEBHOOK_SECRET
#    events: [audit.flagged, notification]

api:
#  oidc:
#    issuer: https://login.bank.example
#    audience: evenhand
#    roles: { loan-officers: officer, fair-lending: compliance }

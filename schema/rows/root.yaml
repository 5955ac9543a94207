# The top of a model file, and of converge.yaml. docs/mapping.md explains the keywords.
model:
  properties:
    apic: {$include: apic/model#apic}
    sdwan: {$include: sdwan/model#sdwan}
    apstra: {$include: apstra/model#apstra}
    modules: {$include: apic/modules#modules}
    existing: {type: any, x-info: true, description: Objects that other netascode tools only refer to. converge looks them up on the controller.}

variable_name:
  minLength: 1
  description: The name of a variable that gives this setting its value on each router.

name_suffix:
  description: Text appended to these objects' names, and to references to them.

settings:
  properties:
    paths: {items: {}, description: The model's files and folders. The default is data.}
    exclude: {items: {}, description: Files and subfolders to leave out of the model.}
    only: {items: {}, description: Selectors that narrow every run.}
    exclusive: {items: {}, description: Selectors inside which an object that the model lacks is removed.}
    skip:
      description: Objects to leave alone for now.
      x-key: []
      items:
        required: [selector, reason]
        properties:
          selector: {description: What to leave alone.}
          reason: {minLength: 1, description: Shown in every plan.}
          expires: {format: date, x-hint: a date such as 2027-03-31, description: The last day on which the entry holds (UTC).}
    policies:
      description: Policies that check every plan.
      x-key: []
      items:
        required: [path]
        properties:
          path: {description: "A .wasm file, a source folder, a folder of policies, or a shipped policy's name."}
          params: {type: any, description: Passed to the policy.}
          sha256: {pattern: "^[0-9a-f]{64}$", x-hint: 64 hexadecimal digits, description: The digest that the module must have.}
    waivers:
      description: Findings, faults and checks that are shown but do not fail a run.
      x-key: []
      items:
        required: [object, reason]
        properties:
          policy: {description: The policy's name.}
          fault: {pattern: "^[Ff][0-9]+$", x-hint: a code such as F0467, description: The code of an APIC fault.}
          check: {minLength: 1, description: "A part of the name of a check of what is up, such as BGP. It needs an expiry."}
          object: {description: A selector for the objects that are excused.}
          reason: {minLength: 1, description: Shown in every plan.}
          expires: {format: date, x-hint: a date such as 2027-03-31, description: The last day on which the entry holds (UTC).}
    staged:
      description: Selectors of the SD-WAN routers that are not online yet, on purpose.
      items: {}
    ignore_config_lines:
      description: Regular expressions for lines to leave out when a device's configuration is compared.
      items: {format: regex, x-hint: a regular expression}

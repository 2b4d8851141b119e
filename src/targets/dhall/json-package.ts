/** The part of the Dhall Prelude's JSON interface that builds values. `dhall-to-json` knows the type by its shape. */
export const JSON_PACKAGE = `-- Values with no fixed shape. The type is the same as the Prelude's JSON.Type.
let Map = \\(Value : Type) -> List { mapKey : Text, mapValue : Value }

let Cases =
      \\(Result : Type) ->
        { array : List Result -> Result
        , bool : Bool -> Result
        , double : Double -> Result
        , integer : Integer -> Result
        , null : Result
        , object : Map Result -> Result
        , string : Text -> Result
        }

let JSON = forall (Result : Type) -> Cases Result -> Result

let string =
      \\(x : Text) -> \\(R : Type) -> \\(cases : Cases R) -> cases.string x

let bool = \\(x : Bool) -> \\(R : Type) -> \\(cases : Cases R) -> cases.bool x

let double =
      \\(x : Double) -> \\(R : Type) -> \\(cases : Cases R) -> cases.double x

let integer =
      \\(x : Integer) -> \\(R : Type) -> \\(cases : Cases R) -> cases.integer x

let natural = \\(x : Natural) -> integer (Natural/toInteger x)

let null = \\(R : Type) -> \\(cases : Cases R) -> cases.null

let array =
      \\(items : List JSON) ->
      \\(R : Type) ->
      \\(cases : Cases R) ->
        let prepend =
              \\(item : JSON) -> \\(rest : List R) -> [ item R cases ] # rest

        in  cases.array (List/fold JSON items (List R) prepend ([] : List R))

let object =
      \\(entries : Map JSON) ->
      \\(R : Type) ->
      \\(cases : Cases R) ->
        let Entry = { mapKey : Text, mapValue : JSON }

        let prepend =
              \\(entry : Entry) ->
              \\(rest : Map R) ->
                  [ { mapKey = entry.mapKey, mapValue = entry.mapValue R cases }
                  ]
                # rest

        in  cases.object (List/fold Entry entries (Map R) prepend ([] : Map R))

in  { Type = JSON, array, bool, double, integer, natural, null, object, string }
`;
